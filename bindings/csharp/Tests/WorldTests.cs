using System.Runtime.CompilerServices;

namespace Motes.Tests;

internal static class WorldTests
{
    private const string Falling = """
        "start": {"life": 5, "position": [0, 2, 0]},
        "update": [{"type": "gravity", "acceleration": [0, -4, 0]},
                   {"type": "collide", "response": "kill", "report": true}]
        """;

    private const string Steered = """
        "start": {"life": 9, "attributes": {"mood": 3}}, "update": [{"type": "callback", "name": "steer"}]
        """;

    public static void AHitIsWhereAndWhenPhysicsSays()
    {
        using ParticleEffect effect = OneParticle(Falling);
        using var world = new ParticleWorld();
        CollisionBody floor = world.AddBody(BodyGeometry.HeightField([0, 0, 0, 0], 2, 8, 8), new() { Id = 7 });
        EffectInstance instance = world.Play(effect, new() { Position = new(3, 0, 1), UserData = 9 });
        while (world.Hits.IsEmpty && world.StepCount < 100) world.Step();
        ParticleEvent hit = world.Hits[0];
        Near(hit.Time, 1);
        Near(Vector3.Distance(hit.Point, new(3, 0, 1)), 0);
        Equal((hit.BodyId, world[hit.Instance]), (7UL, instance));
        Equal(world.Ended[0].UserData, 9UL);

        Equal(world.Cast(new() { From = new(1, 1, 1), To = new(1, -3, 1) })?.Body, floor.Id);
        That(floor.Reshape(BodyGeometry.Triangles([new(0, 0, 0), new(0, 0, 1), new(1, 0, 0)], [0, 1, 2])));
        Equal(world.Cast(new() { From = new(1, 1, 1), To = new(1, -3, 1) }), null);
        Equal(world.GetOverlaps(QueryRegion.FromSphere(default, 1), []), 1);
        That(floor.Remove() && !floor.Remove() && floor.Transform is null);
    }

    public static void AnInstanceThatIsOverOrDefaultDoesNothing()
    {
        using ParticleEffect effect = OneParticle(Falling);
        using var world = new ParticleWorld(budget: new() { MaxInstances = 1, AtCap = AtCap.Refuse });
        EffectInstance killed = world.Play(effect), refused = world.Play(effect);
        That(killed.Kill());
        foreach (EffectInstance each in new[] { killed, refused, default })
        {
            That(!each.IsPlaying && !each.MoveTo(default) && !each.Set("heat", 1));
            That(!each.Seek(1) && !each.TryGetInfo(out _));
            That(each.Age is null && each.Bounds is null && each.Transform is null && each.GetNumber("heat") is null);
            That(!each.Emitter(0).Add(new ParticleValues()));
        }
    }

    public static void AMistakeThrows()
    {
        using ParticleEffect effect = OneParticle(Falling);
        Throws<MotesException>(() => new ParticleWorld(new() { StepRate = -1 }).Dispose());
        var world = new ParticleWorld();
        EffectInstance instance = world.Play(effect);
        Equal(Throws<MotesException>(() => instance.MoveTo(new(float.NaN))).Status, MotesStatus.InvalidArgument);
        That(Throws<MotesException>(() => instance.Set("way", 1)).Message.Contains("'way' that is a number"));
        Throws<MotesException>(() => instance.Emitter(-1).Add(new ParticleValues()));
        Throws<MotesException>(() => world.Play(effect, parameters: [default]));
        Throws<ArgumentOutOfRangeException>(() => _ = world.GetDrawList()[5].Count);
        world.Dispose();
        world.Dispose();
        Throws<ObjectDisposedException>(world.Step);
        Throws<ObjectDisposedException>(() => instance.Stop());
    }

    public static void WhatIsSetReadsBack()
    {
        using ParticleEffect effect = OneParticle(Falling);
        using var world = new ParticleWorld(new() { Axes = Axes.ZUp }) { Wind = new(1, 2, 3) };
        EffectInstance instance = world.Play(effect, new() { Seed = 0, Layer = -2 }, [new("heat", 5)],
            new() { Opacity = 0.5f });
        That(instance.Set("way", new Vector3(4, 5, 6)) && instance.SetTint(new(0.25f, 0.5f, 0.75f)));
        Equal((world.Wind, instance.GetNumber("heat"), instance.GetVector("way")), (new(1, 2, 3), 5, new(4, 5, 6)));
        Equal((instance.Modifiers?.Opacity, instance.Modifiers?.Tint), (0.5f, new(0.25f, 0.5f, 0.75f)));
        That(instance.TryGetInfo(out InstanceInfo info) && info is { Seed: 0, Layer: -2, Visible: true });
        Equal(MotesLibrary.ToAxes(Axes.ZUp, new(1, 2, 3)), new(1, -3, 2));
        Near(MotesLibrary.RotationAbout(Vector3.UnitZ, 60).Z, 0.5);
        world.SetMeasuring(true);
        world.Step();
        Equal((world.TakeCosts().Single().Particles, world.GetInstances([], effect), world.GetInstances([])),
            (1L, 1, 1));
    }

    public static void ParticlesAreAddedChangedAndRemoved()
    {
        using ParticleEffect effect = OneParticle("\"start\": {\"size\": 3}");
        using var world = new ParticleWorld();
        InstanceEmitter emitter = world.Play(effect, new() { NotEmitting = true }).Emitter(0);
        Equal(emitter.Add([new() { Position = new(5, 0, 0), UserData = 8 }, new() { Size = 1 }]), 2);
        var found = new LiveParticle[2];
        Equal(emitter.GetParticles(found, QueryRegion.FromBox(new(4, -1, -1), new(6, 1, 1))), 1);
        Equal((found[0].Size, found[0].UserData), (3f, 8UL));
        Equal(emitter.Change([new() { Id = found[0].Id, Size = 4 }]), 1);
        Equal(emitter.GetParticles(found), 2);
        Equal(found.Sum(each => each.Size), 5);
        Equal((emitter.Remove([found[0].Id, 99]), emitter.Counts.Live), (1, 1UL));
    }

    public static void ARollbackGivesTheSameFuture()
    {
        using var effect = ParticleEffect.LoadPreset("fireworks");
        using ParticleWorld world = new(), other = new();
        using var snapshot = new Snapshot();
        world.Play(effect);
        world.Advance(0.2);
        world.Save(snapshot);
        Equal(Throws<MotesException>(() => other.Restore(snapshot.Bytes[..20], [effect])).Status,
            MotesStatus.BadSnapshot);
        other.Restore(snapshot.Bytes, [effect]);
        world.Advance(0.2);
        other.Advance(0.2);
        Equal(other.Hash, world.Hash);
    }

    public static void ACallbackChangesParticlesAfterACollection()
    {
        using ParticleEffect effect = OneParticle(Steered);
        using var world = new ParticleWorld();
        world.SetCallback("steer", (in ParticleChunk chunk) => chunk.Velocity.X[0] = chunk.Attribute("mood")[0]);
        InstanceEmitter emitter = world.Play(effect).Emitter(0);
        GC.Collect();
        world.Advance(0.1);
        var found = new LiveParticle[1];
        emitter.GetParticles(found);
        Equal(found[0].Velocity, new(3, 0, 0));
    }

    public static void WhatACallbackThrowsReachesTheCallerAndTheWorldGoesOn()
    {
        using ParticleEffect effect = OneParticle(Steered);
        using var world = new ParticleWorld();
        EffectInstance instance = world.Play(effect);
        world.SetCallback("steer", (in ParticleChunk _) => throw new FormatException());
        Throws<FormatException>(() => world.Advance(0.1));
        world.SetCallback("steer", (in ParticleChunk _) => instance.Kill());
        Equal(Throws<MotesException>(world.Step).Status, MotesStatus.Busy);
        Equal((world.StepCount, world.Counts.Live), (7UL, 1UL));
        world.SetCallback("steer", (in ParticleChunk _) => world.Dispose());
        world.Advance(0.1);
        Throws<ObjectDisposedException>(world.Step);
    }

    public static void ASweeperAnswersForTheGamesPhysics()
    {
        using ParticleEffect effect = OneParticle(Falling);
        using var world = new ParticleWorld();
        world.SetSweeper((rays, answers) =>
        {
            (float from, float to) = (rays[0].From.Y, rays[0].To.Y);
            if (to < 0)
            {
                answers[0] = new() { Hit = true, Fraction = from / (from - to), Normal = Vector3.UnitY, BodyId = 4 };
            }
        });
        world.Play(effect);
        while (world.Hits.IsEmpty && world.StepCount < 100) world.Step();
        Equal(world.Hits[0].BodyId, 4UL);
        Near(world.Hits[0].Time, 1);
    }

    public static void AWorldThatItsCallbackRefersToIsStillFinalized()
    {
        WeakReference world = Abandon();
        for (int i = 0; i < 3; ++i)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        That(!world.IsAlive);

        [MethodImpl(MethodImplOptions.NoInlining)]
        static WeakReference Abandon()
        {
            var world = new ParticleWorld();
            world.SetCallback("steer", (in ParticleChunk _) => world.Cast(default));
            return new(world, trackResurrection: true);
        }
    }

    public static void ThreadsChangeNoResult()
    {
        ulong alone = Playback.Play("sparks", 200, 20);
        using var threads = new ThreadJobRunner(3);
        Equal(Playback.Play("sparks", 200, 20, threads), alone);
        var idle = new IdleRunner();
        Equal(Playback.Play("sparks", 200, 20, idle), alone);
        That(idle.Calls > 0);
        Throws<FormatException>(() => Playback.Play("sparks", 200, 20, new IdleRunner { Fails = true }));
    }

    private sealed class IdleRunner : IJobRunner
    {
        public bool Fails { get; init; }
        public int Calls { get; private set; }
        public int Threads => 4;

        public void Run(int threads, Action work) => Calls += Fails ? throw new FormatException() : 1;
    }
}
