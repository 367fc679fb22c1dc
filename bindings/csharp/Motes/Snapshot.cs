namespace Motes;

/// <summary>Holds the state of a world or an instance. It keeps its memory when it is filled again.</summary>
public sealed class Snapshot : IDisposable
{
    private readonly NativeBuffer _buffer = new();

    /// <summary>The bytes, the same on any processor. Valid until the snapshot is filled again or disposed.</summary>
    public ReadOnlySpan<byte> Bytes => _buffer.View<byte>();

    internal BufferHandle Handle => _buffer.Handle;

    /// <summary>Frees the bytes.</summary>
    public void Dispose() => _buffer.Dispose();

    internal static NativeSaveOptions Options(bool checksum) =>
        new NativeSaveOptions { no_checksum = checksum ? (byte)0 : (byte)1 }.Sized();
}

public sealed unsafe partial class ParticleWorld
{
    private IntPtr[] _effectsToRestore = [];

    /// <summary>Replaces what the snapshot holds with the instances, the bodies and the clock.</summary>
    /// <param name="snapshot">Where the bytes go.</param>
    /// <param name="checksum">Without one it is quicker, for bytes that never leave memory, as in a rollback.</param>
    public void Save(Snapshot snapshot, bool checksum = true)
    {
        NativeSaveOptions options = Snapshot.Options(checksum);
        NativeError error;
        Check(motes_world_save(Handle, &options, NotNull(snapshot, nameof(snapshot)).Handle, &error), &error);
    }

    /// <summary>Puts the world back, and ids mean what they meant then.</summary>
    /// <param name="bytes">What <see cref="Save"/> gave.</param>
    /// <param name="effects">The snapshot's effects are found among these and those that are playing.</param>
    /// <exception cref="MotesException">
    /// The bytes are damaged, or an effect is missing. The world is as it was.
    /// </exception>
    public void Restore(ReadOnlySpan<byte> bytes, ReadOnlySpan<ParticleEffect> effects = default)
    {
        if (_effectsToRestore.Length < effects.Length) _effectsToRestore = new IntPtr[effects.Length];
        int held = 0;
        try
        {
            foreach (ParticleEffect effect in effects.Unlocked())
            {
                bool isHeld = false;
                NotNull(effect, nameof(effects)).Handle.DangerousAddRef(ref isHeld);
                _effectsToRestore[held++] = effect.Handle.DangerousGetHandle();
            }
            NativeError error;
            fixed (void* first = bytes.Unlocked(), handles = _effectsToRestore)
            {
                Check(motes_world_restore(Handle, first, (nuint)bytes.Length, (IntPtr*)handles, (nuint)held, &error),
                    &error);
            }
        }
        finally
        {
            foreach (ParticleEffect effect in effects.Unlocked()[..held]) effect.Handle.DangerousRelease();
        }
    }
}
