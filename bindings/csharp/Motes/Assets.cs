namespace Motes;

/// <summary>An image in sRGB with straight alpha.</summary>
/// <param name="width">In pixels.</param>
/// <param name="height">In pixels.</param>
/// <param name="pixels">A byte each of red, green, blue and alpha, with the top row first.</param>
public sealed unsafe class ImageData(int width, int height, byte[] pixels)
{
    /// <summary>The width in pixels.</summary>
    public int Width { get; } = width;

    /// <summary>The height in pixels.</summary>
    public int Height { get; } = height;

    /// <summary>A byte each of red, green, blue and alpha, with the top row first.</summary>
    public byte[] Pixels { get; } = pixels;

    /// <summary>Makes a texture such as "builtin:glow". Null for a source that is not built in.</summary>
    public static ImageData? Generate(string source)
    {
        using var pixels = new NativeBuffer();
        uint width, height;
        fixed (byte* name = Utf8.Encode(source))
        {
            if (!IsFound(motes_generate_texture(name, &width, &height, pixels.Handle))) return null;
        }
        return new((int)width, (int)height, pixels.View<byte>().ToArray());
    }

    /// <summary>A copy whose colours are multiplied by their alpha, as a batch's own texture is drawn.</summary>
    public ImageData Premultiplied()
    {
        byte[] pixels = (byte[])Pixels.Clone();
        for (int i = 0; i < pixels.Length; ++i)
        {
            if (i % 4 != 3) pixels[i] = (byte)(((pixels[i] * pixels[i | 3]) + 127) / 255);
        }
        return new(Width, Height, pixels);
    }
}

/// <summary>A mesh of triangles.</summary>
public sealed unsafe class TriangleMesh(MeshVertex[] vertices, int[] indices, Rgba[]? colors = null)
{
    /// <summary>The vertices, in the mesh's own space.</summary>
    public MeshVertex[] Vertices { get; } = vertices;

    /// <summary>Three for each triangle, anticlockwise from outside.</summary>
    public int[] Indices { get; } = indices;

    /// <summary>Empty, or one for each vertex, which multiplies the particle's colour there.</summary>
    public Rgba[] Colors { get; } = colors ?? [];

    /// <summary>Makes a mesh such as "builtin:cube", as particles draw it. Null for one that is not built in.</summary>
    public static TriangleMesh? Generate(string source)
    {
        using NativeBuffer vertices = new(), indices = new(), colors = new();
        fixed (byte* name = Utf8.Encode(source))
        {
            if (!IsFound(motes_generate_mesh(name, vertices.Handle, indices.Handle))) return null;
            Check(motes_generate_mesh_colors(name, colors.Handle));
        }
        return new(vertices.View<MeshVertex>().ToArray(), indices.View<int>().ToArray(), colors.View<Rgba>().ToArray());
    }
}

/// <summary>
/// The game's own ways to open files. Each takes a path with forward slashes, and returns null or throws if it
/// cannot.
/// </summary>
public sealed class AssetLoaders
{
    /// <summary>Gives the bytes of an effect or a vector field, in place of the file system.</summary>
    public Func<string, byte[]?>? ReadFile { get; set; }

    /// <summary>Gives an image that is not built in.</summary>
    public Func<string, ImageData?>? LoadImage { get; set; }

    /// <summary>Gives a mesh that is not built in.</summary>
    public Func<string, TriangleMesh?>? LoadMesh { get; set; }
}

internal unsafe class LoadersReceiver(AssetLoaders? loaders) : Receiver
{
    private static readonly Thunk<motes_loaders_read_file> s_readFile = new(ReadFile);
    private static readonly Thunk<motes_loaders_load_image> s_loadImage = new(LoadImage);
    private static readonly Thunk<motes_loaders_load_mesh> s_loadMesh = new(LoadMesh);

    private readonly Func<string, byte[]?>? _readFile = loaders?.ReadFile;
    private readonly Func<string, ImageData?>? _loadImage = loaders?.LoadImage;
    private readonly Func<string, TriangleMesh?>? _loadMesh = loaders?.LoadMesh;

    protected TriangleMesh? LastMesh { get; set; }

    public NativeLoaders ToNative() => new NativeLoaders
    {
        user = User,
        read_file = _readFile is null ? default : s_readFile.Pointer,
        load_image = _loadImage is null ? default : s_loadImage.Pointer,
        load_mesh = _loadMesh is null ? default : s_loadMesh.Pointer,
    }.Sized();

    /// <summary>Loading is rare, so it may allocate a closure.</summary>
    protected static byte Guarded(Func<bool> load)
    {
        try
        {
            return load() ? (byte)1 : (byte)0;
        }
        catch (Exception exception)
        {
            Defer(exception);
            return 0;
        }
    }

    [MonoPInvokeCallback(typeof(motes_loaders_read_file))]
    private static byte ReadFile(void* user, byte* path, IntPtr bytes) => Guarded(() =>
    {
        if (Of<LoadersReceiver>(user)._readFile!(Utf8.Decode(path)!) is not { } file) return false;
        NativeBuffer.Fill<byte>(bytes, file);
        return true;
    });

    [MonoPInvokeCallback(typeof(motes_loaders_load_image))]
    private static byte LoadImage(void* user, byte* source, uint* width, uint* height, IntPtr pixels) => Guarded(() =>
    {
        if (Of<LoadersReceiver>(user)._loadImage!(Utf8.Decode(source)!) is not { } image) return false;
        *width = (uint)image.Width;
        *height = (uint)image.Height;
        NativeBuffer.Fill<byte>(pixels, image.Pixels);
        return true;
    });

    [MonoPInvokeCallback(typeof(motes_loaders_load_mesh))]
    private static byte LoadMesh(void* user, byte* source, IntPtr vertices, IntPtr indices) => Guarded(() =>
    {
        LoadersReceiver self = Of<LoadersReceiver>(user);
        if (self._loadMesh!(Utf8.Decode(source)!) is not { } mesh) return false;
        NativeBuffer.Fill<MeshVertex>(vertices, mesh.Vertices);
        NativeBuffer.Fill<int>(indices, mesh.Indices);
        self.LastMesh = mesh;
        return true;
    });
}
