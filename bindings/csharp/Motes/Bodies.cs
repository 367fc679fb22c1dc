namespace Motes;

/// <summary>The shape of a body, in its own space. A world copies it.</summary>
public readonly unsafe ref struct BodyGeometry
{
    private readonly NativeGeometry _shape;
    private readonly ReadOnlySpan<float> _numbers;
    private readonly ReadOnlySpan<int> _indices;

    private BodyGeometry(NativeGeometry shape, ReadOnlySpan<float> numbers = default,
        ReadOnlySpan<int> indices = default)
    {
        _shape = shape.Sized();
        _numbers = numbers;
        _indices = indices;
    }

    /// <summary>Solid behind its face.</summary>
    public static BodyGeometry Plane(Vector3 point, Vector3 normal) =>
        new(new() { type = GeometryType.Plane, center = point, normal = normal });

    /// <summary>Solid inside.</summary>
    public static BodyGeometry Sphere(Vector3 center, float radius) =>
        new(new() { type = GeometryType.Sphere, center = center, radius = radius });

    /// <summary>All that is within a radius of a line between two points.</summary>
    public static BodyGeometry Capsule(Vector3 from, Vector3 to, float radius) =>
        new(new() { type = GeometryType.Capsule, from = from, to = to, radius = radius });

    /// <summary>Solid inside. Its size is its full widths.</summary>
    public static BodyGeometry Box(Vector3 center, Vector3 size, Quaternion rotation = default) =>
        new(new() { type = GeometryType.Box, center = center, size = size, rotation = rotation });

    /// <summary>A box that is solid outside, and so holds particles in.</summary>
    public static BodyGeometry Walls(Vector3 center, Vector3 size, Quaternion rotation = default) =>
        new(new() { type = GeometryType.Walls, center = center, size = size, rotation = rotation });

    /// <summary>Heights row by row. Columns run along x, and rows along z.</summary>
    public static BodyGeometry HeightField(ReadOnlySpan<float> heights, int columns, float spacingX = 1,
        float spacingZ = 1)
    {
        if (columns <= 0 || heights.Length % columns != 0)
        {
            throw new ArgumentException("The heights must be a whole number of rows.", nameof(columns));
        }
        NativeGeometry shape = new() { type = GeometryType.HeightField, spacing_x = spacingX, spacing_z = spacingZ };
        return new(shape with { columns = (uint)columns, rows = (uint)(heights.Length / columns) }, heights);
    }

    /// <summary>Three indices make a triangle.</summary>
    public static BodyGeometry Triangles(ReadOnlySpan<Vector3> vertices, ReadOnlySpan<int> indices) => new(
        new()
        {
            type = GeometryType.Triangles,
            vertex_count = (nuint)vertices.Length,
            index_count = (nuint)indices.Length,
        },
        MemoryMarshal.Cast<Vector3, float>(vertices), indices);

    /// <summary>Adds a body if there are options, and otherwise reshapes the one that is given.</summary>
    internal MotesStatus GiveTo(WorldHandle world, BodyOptions* options, BodyId* body, NativeError* error)
    {
        fixed (void* numbers = _numbers.Unlocked(), indices = _indices.Unlocked())
        {
            NativeGeometry shape = _shape;
            shape.heights = (float*)numbers;
            shape.vertices = (Vector3*)numbers;
            shape.indices = (uint*)indices;
            return options is null
                ? motes_body_reshape(world, *body, &shape, error)
                : motes_world_add_body(world, &shape, options, body, error);
        }
    }
}

/// <summary>
/// What particles with a <c>collide</c> module hit. Once it is removed, and for a default one, its methods return
/// false.
/// </summary>
public readonly unsafe struct CollisionBody
{
    private readonly ParticleWorld? _world;

    internal CollisionBody(ParticleWorld world, BodyId id) => (_world, Id) = (world, id);

    /// <summary>The body's id in queries, and in the snapshots of its world.</summary>
    public BodyId Id { get; }

    /// <summary>The pose that the game last gave it. Null if it was removed.</summary>
    public WorldTransform? Transform
    {
        get
        {
            WorldTransform found;
            return IsLive(motes_body_transform(Handle, Id, &found)) ? found : null;
        }
    }

    private WorldHandle Handle => ParticleWorld.HandleOf(_world);

    /// <summary>Takes it out of its world.</summary>
    public bool Remove() => IsLive(motes_body_remove(Handle, Id));

    /// <summary>Sets its pose at the end of the next frame. It pushes what is in its way.</summary>
    public bool Move(WorldTransform to) => IsLive(motes_body_move(Handle, Id, &to));

    /// <summary>Sets where it is at the end of the next frame. It pushes what is in its way.</summary>
    public bool MoveTo(Vector3 position) => IsLive(motes_body_move_to(Handle, Id, position));

    /// <summary>Sets its pose, and pushes nothing.</summary>
    public bool Teleport(WorldTransform to) => IsLive(motes_body_teleport(Handle, Id, &to));

    /// <summary>Sets the layers. Only particles and queries whose mask shares a bit with them meet the body.</summary>
    public bool SetLayers(uint layers) => IsLive(motes_body_set_layers(Handle, Id, layers));

    /// <summary>Gives it another geometry, and keeps all else.</summary>
    public bool Reshape(in BodyGeometry geometry)
    {
        BodyId id = Id;
        NativeError error;
        return IsLive(geometry.GiveTo(Handle, null, &id, &error), &error);
    }
}

public sealed unsafe partial class ParticleWorld
{
    /// <summary>How many bodies it has.</summary>
    public int BodyCount => (int)motes_world_body_count(Handle);

    /// <summary>The body that a query names.</summary>
    public CollisionBody this[BodyId id] => new(this, id);

    /// <summary>Adds a body, which particles with a <c>collide</c> module hit.</summary>
    public CollisionBody AddBody(in BodyGeometry geometry, in BodyOptions options = default)
    {
        BodyOptions native = options.Sized();
        BodyId id;
        NativeError error;
        Check(geometry.GiveTo(Handle, &native, &id, &error), &error);
        return new(this, id);
    }

    /// <summary>The nearest body along the ray, or null.</summary>
    public RayHit? Cast(SweptRay ray)
    {
        RayHit hit = default(RayHit).Sized();
        return IsFound(motes_world_cast(Handle, &ray, &hit)) ? hit : null;
    }

    /// <summary>Copies as many as fit of the bodies that touch the region, and returns how many there are.</summary>
    public int GetOverlaps(in QueryRegion region, Span<Overlap> found)
    {
        QueryRegion native = region.Sized();
        nuint count;
        fixed (Overlap* first = found) Check(motes_world_overlaps(Handle, &native, first, (nuint)found.Length, &count));
        return (int)count;
    }
}
