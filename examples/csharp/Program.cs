// Plays sparks that hit a floor, and hands their triangles and draw calls to a renderer that only
// counts them. It is the code of docs/how-to/csharp.md.
//
//     dotnet run --source FOLDER_OF_THE_PACKAGE
using Motes;

using var fire = ParticleEffect.LoadPreset("fire");
using var world = new ParticleWorld();
EffectInstance torch = world.Play(fire, new() { Position = new(0, 1, 0), Seed = 7 });

using var sparks = ParticleEffect.Parse("""
    {"motes": 1, "parameters": {"heat": 1}, "emitters": [{
      "emit": {"rate": "200 * heat"}, "start": {"speed": 3, "spread": 180, "size": 0.05},
      "update": ["gravity", {"type": "callback", "name": "drift"}, {"type": "collide", "report": true}]
    }]}
    """);
var heat = new ParameterId("heat");
EffectInstance grinder = world.Play(sparks, parameters: [new("heat", 2)]);
world.AddBody(BodyGeometry.Plane(point: new(0, -1, 0), normal: new(0, 1, 0)), new() { Id = 7 });

world.SetCallback("drift", static (in ParticleChunk chunk) =>
{
    foreach (ref float x in chunk.Velocity.X) x += (float)chunk.Dt;
});

using var quads = new Quads();
using var planner = new RenderPlanner(ShaderLanguage.GlslVulkan);
var renderer = new CountingRenderer();
var camera = CameraMatrices.Perspective(new() { Eye = new(0, 1, 6) }, 1280, 720);
int floorHits = 0;

for (int frame = 0; frame < 60; ++frame)
{
    torch.MoveTo(new(frame / 60f, 1, 0));
    world.Advance(1.0 / 60);
    DrawList list = world.GetDrawList(camera);

    grinder.Set(heat, 0.5f);
    foreach (ref readonly ParticleEvent hit in world.Hits)
    {
        if (hit.BodyId == 7) ++floorHits;
    }

    quads.Build(list);
    for (int i = 0; i < list.Count; ++i)
    {
        DrawBatch batch = list[i];
        if (!renderer.HasTexture(batch.TextureId))
            renderer.AddTexture(batch.TextureId, ImageData.Generate(batch.Texture)?.Premultiplied());
        renderer.DrawTriangles(batch.TextureId, batch.State, quads[i].Vertices, quads[i].Indices);
    }

    RenderPlan plan = planner.Plan(list, out Exception? error, target: TargetSpace.Direct3D);
    if (error is not null) Console.Error.WriteLine(error.Message);
    foreach (ref readonly NewShader shader in plan.NewShaders)
        renderer.AddShader(shader.Slot, $"shaders/{shader.Key:x16}", shader.GetShader().Inputs);
    foreach (ref readonly DrawCall call in plan.Draws) renderer.Draw(call);
}

try
{
    ParticleEffect.Parse("""{"motes": 1, "emiters": []}""", "typo.json").Dispose();
}
catch (MotesException error)
{
    Console.WriteLine($"line {error.Line}, column {error.Column}: {error.Message}");
}

Console.WriteLine($"{floorHits} hits; {renderer}");
return floorHits > 0 && renderer.Triangles > 0 ? 0 : 1;

internal sealed class CountingRenderer
{
    private readonly Dictionary<ulong, ImageData?> _textures = [];
    private readonly Dictionary<int, string> _shaders = [];
    private int _instances;

    public int Triangles { get; private set; }

    public bool HasTexture(ulong id) => _textures.ContainsKey(id);

    public void AddTexture(ulong id, ImageData? image) => _textures[id] = image;

    public void DrawTriangles(ulong texture, RenderState state, ReadOnlySpan<QuadVertex> vertices,
        ReadOnlySpan<int> indices) =>
        Triangles += indices.Length / 3;

    public void AddShader(int slot, string files, IReadOnlyList<ShaderInput> inputs) => _shaders[slot] = files;

    public void Draw(in DrawCall call) => _instances += call.InstanceCount;

    public override string ToString() =>
        $"{_textures.Count} textures, {Triangles} triangles; {_shaders.Count} shaders, {_instances} instances";
}
