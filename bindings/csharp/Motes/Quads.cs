namespace Motes;

/// <summary>A draw list as indexed triangles, for a renderer with no shaders of motes. It reuses its memory.</summary>
public sealed unsafe class Quads : IDisposable
{
    private readonly QuadsHandle _handle;

    /// <summary>
    /// The loaders are asked once for each mesh that is not built in. One that they do not give is a cube.
    /// </summary>
    public Quads(AssetLoaders? loaders = null)
    {
        var receiver = new LoadersReceiver(loaders);
        NativeLoaders native = receiver.ToNative();
        Check(motes_quads_create(&native, out _handle));
        _handle.Keep(receiver);
    }

    /// <summary>The triangles of the list's batch of this index, until the next <see cref="Build"/>.</summary>
    public BatchTriangles this[int index]
    {
        get
        {
            BatchTriangles triangles = default(BatchTriangles).Sized();
            return IsFound(motes_quads_batch(_handle, (nuint)index, &triangles))
                ? triangles
                : throw new ArgumentOutOfRangeException(nameof(index));
        }
    }

    /// <summary>Replaces what it holds, for the camera that the list was made for.</summary>
    public void Build(DrawList list) => Check(motes_quads_build(_handle, NotNull(list, nameof(list)).Handle));

    /// <summary>Frees the triangles.</summary>
    public void Dispose() => _handle.Dispose();
}

public unsafe ref partial struct BatchTriangles
{
    /// <summary>The vertices of the whole list, so that one upload serves all its batches.</summary>
    public readonly ReadOnlySpan<QuadVertex> Vertices => new(vertices, (int)vertex_count);

    /// <summary>Three for each of this batch's triangles, anticlockwise as seen from the front.</summary>
    public readonly ReadOnlySpan<int> Indices => new(indices, (int)index_count);

    /// <summary>One for each vertex, of length 1.</summary>
    public readonly ReadOnlySpan<Vector3> Normals => new(normals, (int)vertex_count);

    /// <summary>One for each vertex, as bytes with red in the lowest. A colour that exceeds 1 keeps its hue.</summary>
    public readonly ReadOnlySpan<uint> PackedColors => new(colors, (int)vertex_count);
}
