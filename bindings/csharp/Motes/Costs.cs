using System.Collections.Concurrent;

namespace Motes;

/// <summary>What the instances of one effect, and of any equal one, cost a world.</summary>
public sealed class EffectCost
{
    internal unsafe EffectCost(in NativeEffectCost cost)
    {
        EffectName = Utf8.Decode(cost.effect_name)!;
        (Instances, Asleep) = ((int)cost.instances, (int)cost.asleep);
        (Particles, ParticleBytes) = ((long)cost.particles, (long)cost.particle_bytes);
        (StepSeconds, DrawSeconds) = (cost.step_seconds, cost.draw_seconds);
    }

    /// <summary>The name of the effect's preset, or of its file with no folder or extension.</summary>
    public string EffectName { get; }

    /// <summary>How many instances of the effect are playing.</summary>
    public int Instances { get; }

    /// <summary>How many of the instances sleep.</summary>
    public int Asleep { get; }

    /// <summary>How many particles of the effect are live.</summary>
    public long Particles { get; }

    /// <summary>The memory that holds those.</summary>
    public long ParticleBytes { get; }

    /// <summary>Since the costs were last taken.</summary>
    public double StepSeconds { get; }

    /// <summary>Since the costs were last taken.</summary>
    public double DrawSeconds { get; }
}

/// <summary>Is told what a world is doing. Zones nest, and each ends on the thread on which it began.</summary>
public interface IWorldProfiler
{
    /// <summary>It may not call the world.</summary>
    /// <param name="zone">Such as "motes::move". Each zone has one string.</param>
    /// <param name="effectUtf8">An effect's name, or empty for many effects.</param>
    void BeginZone(string zone, ReadOnlySpan<byte> effectUtf8);

    /// <summary>Ends this thread's last zone.</summary>
    void EndZone();
}

public unsafe partial struct NativeAllocator
{
    /// <summary>
    /// From two C functions, as <c>motes_allocator</c> declares them, and the pointer that they are given.
    /// </summary>
    public NativeAllocator(IntPtr allocate, IntPtr free, IntPtr user = default)
    {
        this.allocate = allocate;
        this.free = free;
        this.user = (void*)user;
    }
}

public sealed unsafe partial class ParticleWorld
{
    /// <summary>The memory that holds particles, spare room included.</summary>
    public long ParticleBytes => (long)motes_world_particle_bytes(Handle);

    /// <summary>All the native memory that the world has, with each list that it has filled.</summary>
    public MemoryStats Memory
    {
        get
        {
            MemoryStats stats = default(MemoryStats).Sized();
            Check(motes_world_memory(Handle, &stats));
            return stats;
        }
    }

    /// <summary>
    /// Gives back the memory that it does not need now. Its own draw list and its events are then not valid.
    /// </summary>
    public void Trim()
    {
        Check(motes_world_trim(Handle));
        _ownList?.Dispose();
    }

    /// <summary>Whether to time each effect's steps and drawing, which costs a little.</summary>
    public void SetMeasuring(bool measures) => Check(motes_world_set_measuring(Handle, measures));

    /// <summary>The costs of the slowest effects, in order. The times of all start again from 0.</summary>
    public IReadOnlyList<EffectCost> TakeCosts(int most = 1024)
    {
        var costs = new NativeEffectCost[most];
        Array.Fill(costs, default(NativeEffectCost).Sized());
        nuint count;
        fixed (NativeEffectCost* first = costs) Check(motes_world_take_costs(Handle, first, (nuint)most, &count));
        return [.. costs.Take((int)count).Select(static cost => new EffectCost(cost))];
    }
}

internal sealed unsafe class ProfilerReceiver : Receiver
{
    private static readonly Thunk<motes_profiler_begin> s_begin = new(Begin);
    private static readonly Thunk<motes_profiler_end> s_end = new(End);
    private static readonly ConcurrentDictionary<long, string> s_zones = new();

    private readonly IWorldProfiler _profiler;

    public ProfilerReceiver(IWorldProfiler profiler, ref WorldSettings settings)
    {
        _profiler = profiler;
        settings.profiler = new() { begin = s_begin.Pointer, end = s_end.Pointer, user = User };
    }

    [MonoPInvokeCallback(typeof(motes_profiler_begin))]
    private static void Begin(void* user, byte* zone, byte* effect)
    {
        try
        {
            string name = s_zones.GetOrAdd((long)zone, static literal => Utf8.Decode((byte*)literal)!);
            Of<ProfilerReceiver>(user)._profiler.BeginZone(name, Utf8.View(effect));
        }
        catch (Exception exception)
        {
            Defer(exception);
        }
    }

    [MonoPInvokeCallback(typeof(motes_profiler_end))]
    private static void End(void* user)
    {
        try
        {
            Of<ProfilerReceiver>(user)._profiler.EndZone();
        }
        catch (Exception exception)
        {
            Defer(exception);
        }
    }
}
