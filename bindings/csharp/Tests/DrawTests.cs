namespace Motes.Tests;

internal static class DrawTests
{
    public static void ARecordIsItsParticleAndOutlivesItsWorld()
    {
        using ParticleEffect effect = OneParticle("""
            "start": {"size": 2, "color": [1, 0.5, 0, 0.5]}, "draw": {"layer": 3}
            """);
        using var list = new DrawList();
        using (var world = new ParticleWorld())
        {
            EffectInstance instance = world.PlayAt(effect, new(1, 2, -3));
            world.Play(effect);
            world.Step();
            Equal(world.GetDrawList(options: new() { Layers = (0, 2) }).Count, 0);
            list.Fill(world, [instance.Id], options: new() { MotionVectors = true });
        }
        BillboardRecord record = list[0].Billboards.ToArray().Single();
        Equal((record.Position, record.Width, record.Color.Unpack()), (new(1, 2, -3), 2f, new(0.5f, 0.25f, 0, 0.5f)));
        That(list[0].Sprites.IsEmpty);
        That(list[0].TryGetAttribute("previous_position", out BatchAttribute previous) && previous.Parts == 3);
        Equal((list[0].Data.Length, list[0].Extras.Length), (32, 12));

        using var quads = new Quads();
        quads.Build(list);
        Equal((quads[0].Vertices.Length, quads[0].Indices.Length), (4, 6));
        Equal(quads[0].Vertices.ToArray().Max(vertex => vertex.Position.X), 2);
    }

    public static void TheMatricesOfSystemNumericsAreACamera()
    {
        var view = Matrix4x4.CreateLookAt(new(1, 2, 5), default, Vector3.UnitY);
        var projection = Matrix4x4.CreatePerspectiveFieldOfView(MathF.PI / 4, 2, 0.1f, 1000);
        var made = CameraMatrices.Perspective(
            new() { Eye = new(1, 2, 5), DepthRange = DepthRange.ZeroToOne }, 200, 100);
        var point = new Vector4(0.5f, -1, 2, 1);
        Near(Vector4.Distance(Vector4.Transform(point, made.View * made.Projection),
            Vector4.Transform(point, view * projection)), 0);
    }

    public static void APlanHasEachResourceOnceAndSurvivesAFailedLoader()
    {
        using ParticleEffect effect = OneParticle("""
            "draw": {"type": "mesh", "mesh": "rock.obj", "texture": "lost.png", "solid": true}
            """);
        using var world = new ParticleWorld();
        using var planner = new RenderPlanner(ShaderLanguage.GlslVulkan, new()
        {
            LoadMesh = _ => new([new() { Position = Vector3.UnitX }, default, new() { Position = Vector3.UnitY }],
                [0, 1, 2], [new(1, 0, 0), new(0, 1, 0), new(0, 0, 1)]),
            LoadImage = source => throw new FileNotFoundException(source),
        });
        world.Play(effect);
        world.Step();
        DrawList list = world.GetDrawList();
        RenderPlan plan = planner.Plan(list, out Exception? error, target: TargetSpace.Vulkan);
        That(error is FileNotFoundException);
        Equal(plan.NewMeshes[0].Colors[1], new(0, 1, 0));
        Equal(plan.NewTextureLevels[^1].Pixels.Length, 4);
        var options = new ShaderOptions { Language = ShaderLanguage.GlslVulkan, VertexColors = true };
        Equal(plan.NewShaders[0].Key, list[0].GetShaderKey(options));
        Equal(plan.NewShaders[0].GetShader().Fragment, list[0].MakeShader(options).Fragment);
        That(plan.Uploads[0].Data.SequenceEqual(list[0].Data));
        That(plan.FrameUniforms.SequenceEqual(list.GetFrameUniforms(target: TargetSpace.Vulkan)));
        That(plan.Draws[0] is { Mesh: 0, VertexCount: 3, InstanceCount: 1, WritesDepth: true, Textures.Length: 1 });
        That(planner.Plan(list, out _) is { NewShaders.Length: 0, NewMeshes.Length: 0, Draws.Length: 1 });
    }

    public static void ASteadyFrameMakesNoGarbage()
    {
        using var game = new BusyGame();
        for (int frame = 0; frame < 100; ++frame) game.Frame();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int frame = 0; frame < 100; ++frame) game.Frame();
        Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
        That(game is { Hits: > 0, Steered: > 0, Zones: > 0, Records: > 0 });
    }

    /// <summary>Makes each kind of call that a game makes in a frame.</summary>
    private sealed class BusyGame : IWorldProfiler, IDisposable
    {
        private readonly ThreadJobRunner _threads = new(2);
        private readonly ParticleEffect _burst = OneParticle("\"start\": {\"life\": 0.1}");
        private readonly ParticleEffect _rain = ParticleEffect.Parse("""
            {"motes": 1, "parameters": {"heat": 1}, "emitters": [{"emit": {"rate": "60000 * heat"},
             "start": {"life": 0.5, "velocity": [0, -9, 0]}, "draw": {"material": {"layers": ["dissolve"]}},
             "update": [{"type": "callback", "name": "steer"}, {"type": "collide", "report": true}]}]}
            """);
        private readonly Quads _quads = new();
        private readonly RenderPlanner _planner = new(findTexture: static (_, id, _) => id);
        private readonly Snapshot _snapshot = new();
        private readonly ParticleWorld _world;
        private readonly EffectInstance _instance;
        private readonly CollisionBody _floor;

        public BusyGame()
        {
            _world = new(jobs: _threads, profiler: this);
            _world.SetCallback("steer", (in ParticleChunk chunk) => Steered += chunk.Position.X.Length);
            _world.SetSweeper(static (_, _) => { });
            _floor = _world.AddBody(BodyGeometry.Plane(new(0, -1, 0), Vector3.UnitY));
            _instance = _world.Play(_rain);
        }

        public long Hits { get; private set; }
        public long Steered { get; private set; }
        public long Zones { get; private set; }
        public long Records { get; private set; }

        public void Frame()
        {
            _world.Play(_burst, new() { Seed = 1 }, [new("heat", 2)]).SetTint(new(1, 0, 0));
            That(_instance.Set("heat", 1) && _instance.Move(new(Vector3.Zero)) && _floor.MoveTo(default));
            _instance.Emitter(0).Add(new ParticleValues { Size = 2 });
            _world.Save(_snapshot, checksum: false);
            _world.Restore(_snapshot.Bytes, new ReadOnlySpan<ParticleEffect>(in _burst));
            _world.Advance(1.0 / 60);
            foreach (ref readonly ParticleEvent hit in _world.Hits) Hits += hit.Instance == _instance.Id ? 1 : 0;
            That(_instance.Bounds.HasValue && _world.Cast(new() { To = new(0, -2, 0) }).HasValue);
            DrawList list = _world.GetDrawList(CameraMatrices.Perspective(new() { Eye = new(0, 0, 9) }, 64, 64));
            _quads.Build(list);
            foreach (DrawBatch batch in list)
            {
                Records += batch.GetShaderKey() != 0 && !batch.State.WritesDepth ? batch.Billboards.Length : 0;
            }
            That(_planner.Plan(list, out Exception? error).Draws.Length == list.Count && error is null);
            That(!_quads[0].Indices.IsEmpty);
        }

        public void BeginZone(string zone, ReadOnlySpan<byte> effectUtf8) => ++Zones;

        public void EndZone() { }

        public void Dispose()
        {
            foreach (IDisposable each in new IDisposable[] { _world, _threads, _burst, _rain, _quads, _planner, _snapshot })
            {
                each.Dispose();
            }
        }
    }
}
