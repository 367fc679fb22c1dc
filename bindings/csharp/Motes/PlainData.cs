namespace Motes;

/// <summary>Names an instance in the world that played it, as events do. <c>world[id]</c> gives its calls.</summary>
public enum InstanceId : ulong
{
    /// <summary>No instance.</summary>
    None,
}

/// <summary>Names a body in the world that has it, as queries do. <c>world[id]</c> gives its calls.</summary>
public enum BodyId : ulong
{
    /// <summary>No body.</summary>
    None,
}

public partial struct Rgba
{
    /// <summary>Each part is from 0 to 1, but red, green and blue may be greater for glow.</summary>
    public Rgba(float r, float g, float b, float a = 1) => (this.r, this.g, this.b, this.a) = (r, g, b, a);

    /// <inheritdoc/>
    public override readonly string ToString() => FormattableString.Invariant($"({r}, {g}, {b}, {a})");
}

/// <summary>A record's colour, as four half floats that are ready to multiply a premultiplied texel.</summary>
public readonly struct HalfRgba(ushort r, ushort g, ushort b, ushort a)
{
    private readonly ushort _r = r, _g = g, _b = b, _a = a;

    /// <summary>Red, green, blue and alpha as floats.</summary>
    public Vector4 Unpack() =>
        new(motes_unpack_half(_r), motes_unpack_half(_g), motes_unpack_half(_b), motes_unpack_half(_a));
}

/// <summary>A position, a rotation and a uniform scale.</summary>
public partial struct WorldTransform
{
    /// <summary>Makes a pose, by default with no rotation.</summary>
    public WorldTransform(Vector3 position, Quaternion? rotation = null, float scale = 1) =>
        (this.position, this.rotation, this.scale) = (position, rotation ?? Quaternion.Identity, scale);
}

/// <summary>Facts of the native library, and its arithmetic.</summary>
public static unsafe class MotesLibrary
{
    /// <summary>The library's version, as "MAJOR.MINOR.PATCH".</summary>
    public static string Version => Utf8.Decode(motes_version())!;

    /// <summary>The names that <see cref="ParticleEffect.LoadPreset"/> takes, in order.</summary>
    public static IReadOnlyList<string> Presets => ListOf(static i => Utf8.Decode(motes_preset_name(i)));

    /// <summary>The SIMD targets that this processor can run, from the best to "scalar".</summary>
    public static IReadOnlyList<string> SimdTargets => ListOf(static i => Utf8.Decode(motes_simd_target(i)));

    /// <summary>Anticlockwise when the axis points at the viewer, with the same bits on every platform.</summary>
    public static Quaternion RotationAbout(Vector3 axis, float degrees) => motes_rotation_about(axis, degrees);

    /// <summary>A direction as an effect file writes it, in the host's axes.</summary>
    public static Vector3 ToAxes(Axes axes, Vector3 inEffect) => motes_to_axes(axes, inEffect);

    /// <summary>A direction in the host's axes, as an effect file writes it.</summary>
    public static Vector3 FromAxes(Axes axes, Vector3 inHost) => motes_from_axes(axes, inHost);

    /// <summary>The items up to the first that is null.</summary>
    internal static List<T> ListOf<T>(Func<nuint, T?> item) where T : class
    {
        List<T> items = [];
        while (item((nuint)items.Count) is { } next) items.Add(next);
        return items;
    }
}
