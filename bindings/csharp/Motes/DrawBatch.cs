namespace Motes;

public unsafe ref partial struct DrawBatch
{
    /// <summary>The bytes of its records, <see cref="Stride"/> apart, ready for a vertex buffer.</summary>
    public readonly ReadOnlySpan<byte> Data => new(data, checked((int)(count * stride)));

    /// <summary>What each record has beyond its layout, <see cref="ExtrasStride"/> apart.</summary>
    public readonly ReadOnlySpan<byte> Extras => new(extras, checked((int)(count * extras_stride)));

    /// <summary>The batch's records, or none if they are not billboards.</summary>
    public readonly ReadOnlySpan<BillboardRecord> Billboards => new(data, layout is RecordLayout.Billboard ? Count : 0);

    /// <summary>The batch's records, or none if they are not sprites or meshes.</summary>
    public readonly ReadOnlySpan<SpriteRecord> Sprites =>
        new(data, layout is RecordLayout.Sprite or RecordLayout.Mesh ? Count : 0);

    /// <summary>The batch's records, or none if they are not the vertices of a strip.</summary>
    public readonly ReadOnlySpan<RibbonVertex> RibbonVertices => new(data, layout is RecordLayout.Ribbon ? Count : 0);

    /// <summary>The batch's records, or none if they are not the points of ribbons.</summary>
    public readonly ReadOnlySpan<RibbonPoint> RibbonPoints =>
        new(data, layout is RecordLayout.RibbonPoints ? Count : 0);

    /// <summary>The batch's blend factors and depth mask.</summary>
    public readonly RenderState State
    {
        get
        {
            DrawBatch self = this;
            RenderState state = default(RenderState).Sized();
            Check(motes_batch_render_state(&self, &state));
            return state;
        }
    }

    /// <summary>The batch for one pass of a mesh that is drawn <see cref="RenderState.FarSideFirst"/>.</summary>
    public readonly DrawBatch WithCull(CulledSide side) => this with { cull = side };

    /// <summary>Equal for batches and options that have the same shader. It also names the exported files.</summary>
    public readonly ulong GetShaderKey(in ShaderOptions options = default)
    {
        DrawBatch self = this;
        ShaderOptions native = options.Sized();
        return motes_batch_shader_key(&self, &native);
    }

    /// <summary>Prints its shader.</summary>
    public readonly BatchShader MakeShader(in ShaderOptions options = default)
    {
        DrawBatch self = this;
        ShaderOptions native = options.Sized();
        Check(motes_shader_create(&self, &native, out ShaderHandle handle));
        using (handle) return new(handle);
    }

    /// <summary>One of the batch's textures: its own, and then those of its material. False past the last.</summary>
    public readonly bool TryGetTexture(int index, out BatchTexture texture)
    {
        DrawBatch self = this;
        texture = default(BatchTexture).Sized();
        fixed (BatchTexture* found = &texture) return IsFound(motes_batch_texture(&self, (nuint)index, found));
    }

    /// <summary>The members of its record, and then its extras. False past the last.</summary>
    public readonly bool TryGetAttribute(int index, out BatchAttribute attribute)
    {
        DrawBatch self = this;
        attribute = default(BatchAttribute).Sized();
        fixed (BatchAttribute* found = &attribute) return IsFound(motes_batch_attribute(&self, (nuint)index, found));
    }

    /// <summary>The attribute of this name, such as "previous_position". False if it has none.</summary>
    public readonly bool TryGetAttribute(string name, out BatchAttribute attribute)
    {
        DrawBatch self = this;
        BatchAttribute found = default(BatchAttribute).Sized();
        fixed (byte* text = Utf8.Encode(name, stackalloc byte[Utf8.NameBytes]))
        {
            bool isFound = IsFound(motes_batch_find_attribute(&self, text, &found));
            attribute = found;
            return isFound;
        }
    }
}

public partial struct RibbonVertex
{
    /// <summary>Texels whose alpha is below this are gone.</summary>
    public readonly float Erosion => motes_unpack_half(erosion);

    /// <summary>The ribbon's, at this vertex.</summary>
    public readonly float Width => motes_unpack_half(width);
}

public partial struct RibbonPoint
{
    /// <summary>The way from the edge whose v is 1 to that of 0.</summary>
    public readonly Vector3 Across =>
        new Vector3(motes_unpack_half(across_x), motes_unpack_half(across_y), motes_unpack_half(across_z))
        * Math.Abs(motes_unpack_half(scale));

    /// <summary>Whether it is the last point of its ribbon, and so not joined to the next record.</summary>
    public readonly bool IsHead => motes_unpack_half(scale) < 0;
}

/// <summary>The text of a batch's two shaders, and what they read.</summary>
public sealed unsafe class BatchShader
{
    internal BatchShader(ShaderHandle shader)
    {
        Vertex = Utf8.Decode(motes_shader_vertex(shader))!;
        Fragment = Utf8.Decode(motes_shader_fragment(shader))!;
        List<ShaderInput> inputs = [];
        ShaderInput input = default(ShaderInput).Sized();
        while (IsFound(motes_shader_input(shader, (nuint)inputs.Count, &input))) inputs.Add(input);
        Inputs = inputs;
        List<ShaderSampler> samplers = [];
        NativeSampler sampler = default(NativeSampler).Sized();
        while (IsFound(motes_shader_sampler(shader, (nuint)samplers.Count, &sampler))) samplers.Add(new(sampler));
        Samplers = samplers;
    }

    /// <summary>The GLSL of the vertex shader.</summary>
    public string Vertex { get; }

    /// <summary>The GLSL of the fragment shader, which writes one premultiplied colour.</summary>
    public string Fragment { get; }

    /// <summary>The inputs of the vertex shader, by location.</summary>
    public IReadOnlyList<ShaderInput> Inputs { get; }

    /// <summary>The samplers of the fragment shader, by binding.</summary>
    public IReadOnlyList<ShaderSampler> Samplers { get; }
}

/// <summary>A 2D texture that a shader reads.</summary>
public sealed class ShaderSampler
{
    internal unsafe ShaderSampler(in NativeSampler sampler) =>
        (Name, Role, Texture) = (Utf8.Decode(sampler.name)!, sampler.role, (int)sampler.texture);

    /// <summary>The name of the sampler's uniform.</summary>
    public string Name { get; }

    /// <summary>What to bind to the sampler.</summary>
    public SamplerRole Role { get; }

    /// <summary>For a batch's texture, the index that <see cref="DrawBatch.TryGetTexture"/> takes.</summary>
    public int Texture { get; }
}
