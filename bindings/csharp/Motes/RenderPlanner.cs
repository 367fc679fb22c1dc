namespace Motes;

/// <summary>Gives the game's own name for a texture that it has already, or 0 to have it loaded.</summary>
/// <param name="sourceUtf8">"builtin:NAME", a "data:" URI or a path.</param>
/// <param name="id">A key for the game's cache, which spares reading the source.</param>
/// <param name="premultiplied">Whether the texture must be multiplied by its alpha.</param>
public delegate ulong TextureFinder(ReadOnlySpan<byte> sourceUtf8, ulong id, bool premultiplied);

/// <summary>
/// Turns draw lists into the commands that draw them, in no graphics API's terms, and remembers which shaders,
/// textures and meshes its renderer has been given.
/// </summary>
public sealed unsafe class RenderPlanner : IDisposable
{
    private readonly RenderPlannerHandle _handle;

    /// <summary>Makes a planner for one renderer.</summary>
    /// <param name="language">Of the shaders. Exported SPIR-V, HLSL and MSL have the keys of <c>GlslVulkan</c>.</param>
    /// <param name="loaders">Are asked once for each image and mesh that is not built in.</param>
    /// <param name="findTexture">Is asked first, for each texture of each batch.</param>
    /// <param name="maxTextureSide">A larger image is halved until it fits.</param>
    public RenderPlanner(ShaderLanguage language = ShaderLanguage.Glsl, AssetLoaders? loaders = null,
        TextureFinder? findTexture = null, int maxTextureSide = 4096)
    {
        var receiver = new PlannerReceiver(loaders, findTexture);
        NativeLoaders nativeLoaders = receiver.ToNative();
        NativeRenderPlannerOptions options = receiver.ToOptions();
        options.language = language;
        options.max_texture_side = checked((uint)maxTextureSide);
        options.loaders = &nativeLoaders;
        Check(motes_render_planner_create(&options, out _handle));
        _handle.Keep(receiver);
    }

    /// <summary>
    /// Plans a list. The renderer must create the new resources of every plan, even of one that it does not draw.
    /// </summary>
    /// <param name="list">It is planned for the camera that it was made for.</param>
    /// <param name="error">
    /// Why something is missing, such as a texture. The plan still has all that can be drawn.
    /// </param>
    /// <param name="options">What is drawn into.</param>
    /// <param name="target">OpenGL's by default.</param>
    /// <param name="light">Of the scene, with its fog.</param>
    /// <param name="camera">To draw a list with another camera than its own.</param>
    public RenderPlan Plan(DrawList list, out Exception? error, RenderPlanOptions options = default,
        TargetSpace? target = null, SceneLight light = default, CameraMatrices? camera = null)
    {
        TargetSpace space = target ?? TargetSpace.OpenGL;
        CameraMatrices seeing = camera.GetValueOrDefault();
        light = light.Sized();
        options = options.Sized() with { target = &space, light = &light };
        RenderPlan plan = default(RenderPlan).Sized();
        NativeError cause;
        MotesStatus status = motes_render_planner_plan(
            _handle, NotNull(list, nameof(list)).Handle, camera.HasValue ? &seeing : null, &options, &plan, &cause);
        error = TakeDeferred();
        if (!CheckUnless(MotesStatus.GraphicsError, status, &cause)) error ??= ExceptionFor(status, &cause);
        return plan;
    }

    /// <summary>Empties the slots of textures and meshes. Each is loaded again when it is next drawn.</summary>
    public void ForgetTextures() => Check(motes_render_planner_forget_textures(_handle));

    /// <summary>
    /// Empties the slots of shaders. With <see cref="ForgetTextures"/>, it serves after a lost device.
    /// </summary>
    public void ForgetShaders() => Check(motes_render_planner_forget_shaders(_handle));

    /// <summary>Frees the planner. Its last plan is then not valid.</summary>
    public void Dispose() => _handle.Dispose();
}

public unsafe ref partial struct RenderPlan
{
    /// <summary>The shaders to compile, or to find among the exported ones by their keys.</summary>
    public readonly ReadOnlySpan<NewShader> NewShaders => new(new_shaders, (int)new_shader_count);

    /// <summary>The mipmap levels of the textures to upload.</summary>
    public readonly ReadOnlySpan<NewTextureLevel> NewTextureLevels =>
        new(new_texture_levels, (int)new_texture_level_count);

    /// <summary>The meshes to upload.</summary>
    public readonly ReadOnlySpan<NewMesh> NewMeshes => new(new_meshes, (int)new_mesh_count);

    /// <summary>The bytes to copy into a vertex buffer of <see cref="RecordBytes"/>.</summary>
    public readonly ReadOnlySpan<RecordUpload> Uploads => new(uploads, (int)upload_count);

    /// <summary>The shaders' <c>frame_uniforms</c>.</summary>
    public readonly ReadOnlySpan<Vector4> FrameUniforms => new(frame_uniforms, (int)frame_uniform_count / 4);

    /// <summary>The draw calls, in order.</summary>
    public readonly ReadOnlySpan<DrawCall> Draws => new(draws, (int)draw_count);
}

public partial struct NewShader
{
    /// <summary>Copies its text, its inputs and its samplers, while its plan is valid.</summary>
    public readonly BatchShader GetShader()
    {
        using ShaderHandle handle = NativeHandle.Borrow(new ShaderHandle(), shader);
        return new(handle);
    }
}

public unsafe partial struct NewTextureLevel
{
    /// <summary>Red, green, blue and alpha, with the top row first. Valid while its plan is.</summary>
    public readonly ReadOnlySpan<byte> Pixels => new(pixels, checked(Width * Height * 4));
}

public unsafe partial struct NewMesh
{
    /// <summary>The mesh's vertices. Valid while its plan is.</summary>
    public readonly ReadOnlySpan<MeshVertex> Vertices => new(vertices, (int)vertex_count);

    /// <summary>None, or one for each vertex. Valid while its plan is.</summary>
    public readonly ReadOnlySpan<Rgba> Colors => new(colors, colors is null ? 0 : (int)vertex_count);

    /// <summary>Three for each triangle. Valid while its plan is.</summary>
    public readonly ReadOnlySpan<int> Indices => new(indices, (int)index_count);
}

public unsafe partial struct RecordUpload
{
    /// <summary>The bytes to copy to <see cref="Offset"/>. Valid while the plan is.</summary>
    public readonly ReadOnlySpan<byte> Data => new(data, checked((int)bytes));
}

public unsafe partial struct DrawCall
{
    /// <summary>One for each of the shader's samplers. Valid while its plan is.</summary>
    public readonly ReadOnlySpan<TextureBinding> Textures => new(textures, (int)texture_count);
}

internal sealed unsafe class PlannerReceiver(AssetLoaders? loaders, TextureFinder? findTexture)
    : LoadersReceiver(loaders)
{
    private static readonly Thunk<motes_render_planner_options_find_texture> s_findTexture = new(FindTexture);
    private static readonly Thunk<motes_render_planner_options_load_mesh_colors> s_loadColors = new(LoadColors);

    private readonly TextureFinder? _findTexture = findTexture;

    public NativeRenderPlannerOptions ToOptions() => new NativeRenderPlannerOptions
    {
        user = User,
        find_texture = _findTexture is null ? default : s_findTexture.Pointer,
        load_mesh_colors = s_loadColors.Pointer,
    }.Sized();

    [MonoPInvokeCallback(typeof(motes_render_planner_options_find_texture))]
    private static ulong FindTexture(void* user, byte* source, ulong id, byte premultiplied)
    {
        try
        {
            return Of<PlannerReceiver>(user)._findTexture!(Utf8.View(source), id, premultiplied != 0);
        }
        catch (Exception exception)
        {
            Defer(exception);
            return 0;
        }
    }

    [MonoPInvokeCallback(typeof(motes_render_planner_options_load_mesh_colors))]
    private static byte LoadColors(void* user, byte* source, IntPtr colors) => Guarded(() =>
    {
        PlannerReceiver self = Of<PlannerReceiver>(user);
        NativeBuffer.Fill<Rgba>(colors, self.LastMesh?.Colors);
        self.LastMesh = null;
        return true;
    });
}
