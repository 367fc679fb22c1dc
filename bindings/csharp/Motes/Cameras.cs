namespace Motes;

public unsafe partial struct CameraMatrices
{
    /// <summary>
    /// From the game's own matrices, which multiply row vectors, as those of System.Numerics and XNA do.
    /// </summary>
    /// <param name="view">From world space to view space, with no scale.</param>
    /// <param name="projection">From view space to clip space, with any range of depth.</param>
    /// <param name="width">Of the picture, in pixels.</param>
    /// <param name="height">Of the picture, in pixels.</param>
    public CameraMatrices(Matrix4x4 view, Matrix4x4 projection, int width, int height) =>
        (this.view, this.projection, this.width, this.height) = (view, projection, width, height);

    /// <summary>A camera with perspective, for a picture of so many pixels.</summary>
    public static CameraMatrices Perspective(in PerspectiveView view, int width, int height)
    {
        PerspectiveView native = view.Sized();
        CameraMatrices camera;
        Check(motes_perspective_camera(&native, width, height, &camera));
        return camera;
    }

    /// <summary>A camera with a parallel projection, for a picture of so many pixels.</summary>
    public static CameraMatrices Orthographic(in OrthographicView view, int width, int height)
    {
        OrthographicView native = view.Sized();
        CameraMatrices camera;
        Check(motes_orthographic_camera(&native, width, height, &camera));
        return camera;
    }
}

public partial struct TargetSpace
{
    /// <summary>The target of OpenGL, with its default clip control.</summary>
    public static TargetSpace OpenGL => new() { y_sign = 1, least_depth = -1, depth_range = Vector2.UnitY };

    /// <summary>The target of Vulkan, with a viewport of positive height.</summary>
    public static TargetSpace Vulkan => OpenGL with { least_depth = 0 };

    /// <summary>The target of Direct3D, and of Metal.</summary>
    public static TargetSpace Direct3D => Vulkan with { y_sign = -1 };
}
