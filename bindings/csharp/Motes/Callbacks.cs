namespace Motes;

/// <summary>
/// The game's own code for a <c>callback</c> module. It may query the world's bodies, and call nothing else of it.
/// </summary>
public delegate void ChunkCallback(in ParticleChunk chunk);

/// <summary>Fills in an answer for each ray that hits something. They come as misses.</summary>
public delegate void Sweeper(ReadOnlySpan<SweptRay> rays, Span<SweepAnswer> answers);

/// <summary>A vector for each particle of a chunk, as a span for each part.</summary>
public readonly ref struct Vector3Span(Span<float> x, Span<float> y, Span<float> z)
{
    /// <summary>The x of each particle.</summary>
    public Span<float> X { get; } = x;

    /// <summary>The y of each particle.</summary>
    public Span<float> Y { get; } = y;

    /// <summary>The z of each particle.</summary>
    public Span<float> Z { get; } = z;

    /// <summary>The vector of one particle.</summary>
    public Vector3 this[int index]
    {
        get => new(X[index], Y[index], Z[index]);
        set => (X[index], Y[index], Z[index]) = (value.X, value.Y, value.Z);
    }
}

public unsafe ref partial struct ParticleChunk
{
    /// <summary>Each particle's position, in the emitter's space.</summary>
    public readonly Vector3Span Position => new(Column(position), Column(position_1), Column(position_2));

    /// <summary>Each particle's own velocity, without the motion that modules or a moving instance add.</summary>
    public readonly Vector3Span Velocity => new(Column(velocity), Column(velocity_1), Column(velocity_2));

    /// <summary>Red, green and blue, as x, y and z.</summary>
    public readonly Vector3Span Color => new(Column(color), Column(color_1), Column(color_2));

    /// <summary>Each particle's straight alpha, from 0 to 1.</summary>
    public readonly Span<float> Alpha => Column(color_3);

    /// <summary>Each particle's life in seconds. A life of 0 ends the particle in this step.</summary>
    public readonly Span<float> Life => Column(life);

    /// <summary>Each particle's full width.</summary>
    public readonly Span<float> Size => Column(size);

    /// <summary>Each particle's rotation, in degrees.</summary>
    public readonly Span<float> Rotation => Column(rotation);

    /// <summary>Each particle's spin, in degrees a second.</summary>
    public readonly Span<float> Spin => Column(spin);

    /// <summary>Each particle's age, in seconds.</summary>
    public readonly ReadOnlySpan<float> Age => Column(age);

    /// <summary>Each particle's id, which numbers the births of its emitter from 0.</summary>
    public readonly ReadOnlySpan<ulong> Id => new(id, Count);

    /// <summary>What the game gave each particle.</summary>
    public readonly ReadOnlySpan<ulong> UserData => new(user_data, Count);

    /// <summary>A part of one of the emitter's own attributes. Empty if there is none such.</summary>
    public readonly Span<float> Attribute(string name, int part = 0)
    {
        ParticleChunk self = this;
        fixed (byte* text = Utf8.Encode(name, stackalloc byte[Utf8.NameBytes]))
        {
            return Column(motes_chunk_attribute(&self, text, (nuint)part));
        }
    }

    private readonly Span<float> Column(float* first) => new(first, first is null ? 0 : Count);
}

public sealed unsafe partial class ParticleWorld
{
    private readonly Dictionary<string, ChunkReceiver> _callbacks = [];
    private SweepReceiver? _sweeper;

    /// <summary>
    /// Gives the code for the <c>callback</c> modules of this name, in all effects. Null removes it. If it throws, the
    /// frame goes on with no more callbacks, and the call that ran it then throws that exception.
    /// </summary>
    public void SetCallback(string name, ChunkCallback? callback)
    {
        if (!_callbacks.TryGetValue(name, out ChunkReceiver? receiver))
        {
            _callbacks[name] = receiver = Handle.Keep(new ChunkReceiver());
        }
        fixed (byte* text = Utf8.Encode(name, stackalloc byte[Utf8.NameBytes]))
        {
            Check(motes_world_set_callback(Handle, text, callback is null ? default : ChunkReceiver.Thunk.Pointer,
                receiver.User));
        }
        receiver.Callback = callback;
    }

    /// <summary>
    /// Lets the game's own physics answer for particles' paths, beside the bodies. Null turns it off.
    /// </summary>
    public void SetSweeper(Sweeper? sweeper)
    {
        _sweeper ??= Handle.Keep(new SweepReceiver());
        Check(motes_world_set_sweeper(Handle, sweeper is null ? default : SweepReceiver.Thunk.Pointer, _sweeper.User));
        _sweeper.Sweeper = sweeper;
    }
}

internal sealed unsafe class ChunkReceiver : Receiver
{
    public static readonly Thunk<motes_callback> Thunk = new(Receive);

    public ChunkCallback? Callback { get; set; }

    [MonoPInvokeCallback(typeof(motes_callback))]
    private static void Receive(void* user, ParticleChunk* chunk)
    {
        try
        {
            if (!CallbackHasThrown) Of<ChunkReceiver>(user).Callback!(in *chunk);
        }
        catch (Exception exception)
        {
            Defer(exception);
        }
    }
}

internal sealed unsafe class SweepReceiver : Receiver
{
    public static readonly Thunk<motes_sweeper> Thunk = new(Receive);

    public Sweeper? Sweeper { get; set; }

    [MonoPInvokeCallback(typeof(motes_sweeper))]
    private static void Receive(void* user, SweptRay* rays, SweepAnswer* answers, nuint count)
    {
        try
        {
            if (!CallbackHasThrown) Of<SweepReceiver>(user).Sweeper!(new(rays, (int)count), new(answers, (int)count));
        }
        catch (Exception exception)
        {
            Defer(exception);
        }
    }
}
