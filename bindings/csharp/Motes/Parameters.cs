namespace Motes;

/// <summary>A parameter's name as a number. A string converts to one; keep it in a field to spare that work.</summary>
public readonly unsafe struct ParameterId
{
    /// <summary>The id of a name, which is the same in every effect and every release.</summary>
    public ParameterId(string name)
    {
        fixed (byte* text = Utf8.Encode(name, stackalloc byte[Utf8.NameBytes])) Value = motes_parameter_id_of(text);
        Name = name;
    }

    /// <summary>The name that it was made from.</summary>
    public string Name { get; }

    internal ulong Value { get; }

    /// <inheritdoc cref="ParameterId(string)"/>
    public static implicit operator ParameterId(string name) => new(name);
}

/// <summary>A parameter with a value: a number, a vector or a colour.</summary>
public readonly struct EffectParameter
{
    /// <summary>A number, as the effect reads it.</summary>
    public EffectParameter(string name, float value) : this(name, 1, new(value, 0, 0, 0)) { }

    /// <summary>A vector, in the world's units and axes.</summary>
    public EffectParameter(string name, Vector3 value) : this(name, 3, new(value, 0)) { }

    /// <summary>A colour.</summary>
    public EffectParameter(string name, Rgba value) : this(name, 4, new(value.r, value.g, value.b, value.a)) { }

    internal EffectParameter(string name, int parts, Vector4 value) => (Name, Parts, Value) = (name, parts, value);

    /// <summary>The parameter's name, as the effect file has it.</summary>
    public string Name { get; }

    /// <summary>1 for a number, 3 for a vector and 4 for a colour.</summary>
    public int Parts { get; }

    /// <summary>The parts that it lacks are 0.</summary>
    public Vector4 Value { get; }
}
