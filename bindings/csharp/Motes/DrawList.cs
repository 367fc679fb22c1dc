namespace Motes;

/// <summary>
/// All that there is to draw, in order. Its batches and spans are valid until it is filled again or disposed, also
/// after its world is gone. Another thread may read it while the world advances.
/// </summary>
public sealed unsafe class DrawList : IDisposable
{
    private readonly NativeBuffer _frameUniforms = new();
    private readonly NativeBuffer _batchUniforms = new();

    /// <summary>An empty list that the game keeps: one for each view, or for each frame in flight.</summary>
    public DrawList()
    {
        Check(motes_draw_list_create(out DrawListHandle handle));
        Handle = handle;
    }

    /// <summary>How many batches it has.</summary>
    public int Count => (int)motes_draw_list_count(Handle);

    /// <summary>The size that <see cref="DrawOptions.SetMemory"/> needs to hold all its records.</summary>
    public long Bytes => (long)motes_draw_list_bytes(Handle);

    /// <summary>The particles of emitters of the type <c>light</c>, the brightest first.</summary>
    public ReadOnlySpan<ParticleLight> Lights
    {
        get
        {
            nuint count;
            ParticleLight* lights = motes_draw_list_lights(Handle, &count);
            return new(lights, (int)count);
        }
    }

    internal DrawListHandle Handle { get; }

    /// <summary>One batch.</summary>
    public DrawBatch this[int index] =>
        TryGet(index, out DrawBatch batch) ? batch : throw new ArgumentOutOfRangeException(nameof(index));

    /// <summary>Replaces what it holds with what the world has to draw now.</summary>
    /// <param name="world">Whose instances to draw.</param>
    /// <param name="camera">With none, the view is along -z and nothing is culled.</param>
    /// <param name="options">Which instances and layers to take, and in what order.</param>
    public void Fill(ParticleWorld world, in CameraMatrices? camera = null, in DrawOptions options = default)
    {
        CameraMatrices seeing = camera.GetValueOrDefault();
        DrawOptions native = options.Sized();
        Check(motes_world_fill_draw_list(NotNull(world, nameof(world)).Handle, camera.HasValue ? &seeing : null,
            &native, Handle));
    }

    /// <summary>Replaces what it holds with what only these instances have to draw now.</summary>
    public void Fill(ParticleWorld world, ReadOnlySpan<InstanceId> instances, in CameraMatrices? camera = null,
        in DrawOptions options = default)
    {
        fixed (InstanceId* ids = instances.Unlocked())
        {
            var count = (nuint)instances.Length;
            Fill(world, camera, options with { has_instances = 1, instances = ids, instance_count = count });
        }
    }

    /// <summary>
    /// The shaders' <c>frame_uniforms</c>, until the next such call. The target is OpenGL's by default.
    /// </summary>
    public ReadOnlySpan<Vector4> GetFrameUniforms(in SceneLight light = default, TargetSpace? target = null)
    {
        SceneLight nativeLight = light.Sized();
        TargetSpace space = target ?? TargetSpace.OpenGL;
        Check(motes_draw_list_uniforms(Handle, null, &nativeLight, &space, _frameUniforms.Handle));
        return _frameUniforms.View<Vector4>();
    }

    /// <summary>
    /// The shaders' <c>batch_uniforms</c>, until the next such call. The texture has mipmaps by default.
    /// </summary>
    public ReadOnlySpan<Vector4> GetBatchUniforms(DrawBatch batch, CameraMatrices camera, TextureUse? use = null)
    {
        TextureUse nativeUse = use.GetValueOrDefault();
        Check(motes_batch_uniforms(&batch, &camera, use.HasValue ? &nativeUse : null, _batchUniforms.Handle));
        return _batchUniforms.View<Vector4>();
    }

    /// <summary>For <c>foreach</c> over its batches, with no garbage.</summary>
    public Enumerator GetEnumerator() => new(this);

    /// <summary>Frees the records.</summary>
    public void Dispose()
    {
        Handle.Dispose();
        _frameUniforms.Dispose();
        _batchUniforms.Dispose();
    }

    private bool TryGet(int index, out DrawBatch batch)
    {
        batch = default;
        batch.struct_size = (nuint)sizeof(DrawBatch);
        fixed (DrawBatch* found = &batch) return IsFound(motes_draw_list_batch(Handle, (nuint)index, found));
    }

    /// <summary>Steps through a list's batches.</summary>
    public ref struct Enumerator(DrawList list)
    {
        private DrawBatch _current;
        private int _next;

        /// <summary>The batch that it is at.</summary>
        public readonly DrawBatch Current => _current;

        /// <summary>Steps to the next batch. False after the last.</summary>
        public bool MoveNext() => list.TryGet(_next++, out _current);
    }
}

/// <summary>Which instances and layers a draw list takes, and in what order.</summary>
public unsafe partial struct DrawOptions
{
    /// <summary>Only these layers, both included. Null takes all.</summary>
    public (int Min, int Max)? Layers
    {
        readonly get => has_layers != 0 ? (min_layer, max_layer) : null;
        set
        {
            (min_layer, max_layer) = value.GetValueOrDefault();
            has_layers = value.HasValue ? (byte)1 : (byte)0;
        }
    }

    /// <summary>
    /// Has the records written to the game's memory, such as a mapped buffer, at a multiple of 16 bytes. The batches
    /// then point into it, unless it is too small or not aligned.
    /// </summary>
    public void SetMemory(IntPtr address, long bytes)
    {
        memory = (void*)address;
        memory_size = checked((nuint)bytes);
    }
}
