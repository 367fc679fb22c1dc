using System.Text;

namespace Motes;

/// <summary>
/// An effect that is ready to play. It never changes, so any thread and any world may use it, and it may be disposed
/// while its instances play.
/// </summary>
public sealed unsafe class ParticleEffect : IDisposable
{
    private ParticleEffect(EffectHandle handle)
    {
        Handle = handle;
        Name = Utf8.Decode(motes_effect_name(handle))!;
        Dimensions = (int)motes_effect_dimensions(handle);
        var emitters = new string[motes_effect_emitter_count(handle)];
        for (int i = 0; i < emitters.Length; ++i)
        {
            emitters[i] = Utf8.Decode(motes_effect_emitter_name(handle, (nuint)i))!;
        }
        Emitters = emitters;
        Parameters = ReadParameters();
        Warnings = MotesLibrary.ListOf(ReadWarning);
        while (TryGetBatch(BatchCount, out _)) ++BatchCount;
    }

    /// <summary>The name of the effect's preset, or of its file with no folder or extension.</summary>
    public string Name { get; }

    /// <summary>2 or 3.</summary>
    public int Dimensions { get; }

    /// <summary>The names of its emitters, those of the effects inside it included. Calls take their indices.</summary>
    public IReadOnlyList<string> Emitters { get; }

    /// <summary>The parameters that the effect declares, with their defaults.</summary>
    public IReadOnlyList<EffectParameter> Parameters { get; }

    /// <summary>What is valid but most likely a mistake, as "FILE:LINE:COLUMN: cause".</summary>
    public IReadOnlyList<string> Warnings { get; }

    /// <summary>How many <see cref="GetBatch"/> gives.</summary>
    public int BatchCount { get; }

    internal EffectHandle Handle { get; }

    /// <summary>Loads an effect file.</summary>
    /// <exception cref="MotesException">
    /// It cannot be read or is not valid. The exception has the line and column.
    /// </exception>
    public static ParticleEffect Load(string path, AssetLoaders? loaders = null)
    {
        using var receiver = new LoadersReceiver(loaders);
        NativeLoaders native = receiver.ToNative();
        NativeError error;
        EffectHandle handle;
        fixed (byte* name = Utf8.Encode(path)) Check(motes_effect_load(name, &native, out handle, &error), &error);
        return new(handle);
    }

    /// <summary>
    /// Loads an effect from its text. Errors name the path, and relative paths start from its folder.
    /// </summary>
    /// <exception cref="MotesException">It is not valid. The exception has the line and column.</exception>
    public static ParticleEffect Parse(string text, string path = "", AssetLoaders? loaders = null) =>
        Parse(Encoding.UTF8.GetBytes(text), path, loaders);

    /// <inheritdoc cref="Parse(string, string, AssetLoaders?)"/>
    public static ParticleEffect Parse(ReadOnlySpan<byte> text, string path = "", AssetLoaders? loaders = null)
    {
        using var receiver = new LoadersReceiver(loaders);
        NativeLoaders native = receiver.ToNative();
        NativeError error;
        EffectHandle handle;
        fixed (byte* bytes = text.Unlocked(), name = Utf8.Encode(path))
        {
            Check(motes_effect_read(bytes, (nuint)text.Length, name, &native, out handle, &error), &error);
        }
        return new(handle);
    }

    /// <summary>Loads one of <see cref="MotesLibrary.Presets"/>, such as "fire".</summary>
    public static ParticleEffect LoadPreset(string name)
    {
        NativeError error;
        EffectHandle handle;
        fixed (byte* text = Utf8.Encode(name)) Check(motes_effect_load_preset(text, out handle, &error), &error);
        return new(handle);
    }

    /// <summary>The index of the emitter of this name, or null.</summary>
    public int? FindEmitter(string name)
    {
        nuint index;
        fixed (byte* text = Utf8.Encode(name, stackalloc byte[Utf8.NameBytes]))
        {
            return IsFound(motes_effect_find_emitter(Handle, text, &index)) ? (int)index : null;
        }
    }

    /// <summary>
    /// A batch that it can draw, with no records: for loading its textures and its mesh before it plays. It lasts as
    /// long as the effect.
    /// </summary>
    public DrawBatch GetBatch(int index) =>
        TryGetBatch(index, out DrawBatch batch) ? batch : throw new ArgumentOutOfRangeException(nameof(index));

    /// <summary>Frees the effect. Its instances play on.</summary>
    public void Dispose() => Handle.Dispose();

    private bool TryGetBatch(int index, out DrawBatch batch)
    {
        batch = default(DrawBatch).Sized();
        fixed (DrawBatch* found = &batch) return IsFound(motes_effect_batch(Handle, (nuint)index, found));
    }

    private List<EffectParameter> ReadParameters()
    {
        List<EffectParameter> parameters = [];
        NativeParameter next;
        while (IsFound(motes_effect_parameter(Handle, (nuint)parameters.Count, &next)))
        {
            parameters.Add(new(Utf8.Decode(next.name)!, (int)next.parts, next.value));
        }
        return parameters;
    }

    private string? ReadWarning(nuint index)
    {
        NativeError warning;
        return IsFound(motes_effect_warning(Handle, index, &warning)) ? Utf8.Decode(warning.text) : null;
    }
}
