using System.Diagnostics;
using System.Reflection;

namespace Motes.Tests;

/// <summary>One loop, in C# and in reference.c.</summary>
internal static class Playback
{
    public static ulong PlayInC(string preset, int instances, int frames) =>
        reference_play(System.Text.Encoding.UTF8.GetBytes(preset + '\0'), instances, frames);

    public static ulong Play(string preset, int instances, int frames, IJobRunner? jobs = null)
    {
        using var effect = ParticleEffect.LoadPreset(preset);
        using var world = new ParticleWorld(jobs: jobs);
        var played = new EffectInstance[instances];
        for (int i = 0; i < instances; ++i) played[i] = world.Play(effect, new() { Seed = (ulong)i + 1 });
        ulong records = 0;
        for (int frame = 0; frame < frames; ++frame)
        {
            for (int i = 0; i < instances; ++i) played[i].MoveTo(new(frame / 64f, 0, i));
            world.Advance(1.0 / 60);
            foreach (DrawBatch batch in world.GetDrawList()) records += (ulong)batch.Count;
        }
        return world.Hash + records;
    }

    /// <summary>The two take turns, and the least time of each counts.</summary>
    public static void PrintTimes()
    {
        const int Frames = 600;
        Console.WriteLine("preset    instances   C, µs a frame   C#   ratio");
        foreach ((string preset, int instances) in new[] { ("fire", 1), ("fire", 20), ("sparks", 100), ("trail", 200) })
        {
            double inC = double.MaxValue, inCSharp = double.MaxValue;
            for (var clock = Stopwatch.StartNew(); clock.Elapsed.TotalSeconds < 4;)
            {
                inC = Math.Min(inC, Microseconds(() => PlayInC(preset, instances, Frames)) / Frames);
                inCSharp = Math.Min(inCSharp, Microseconds(() => Play(preset, instances, Frames)) / Frames);
            }
            Console.WriteLine($"{preset,-10}{instances,9}{inC,12:F1}{inCSharp,9:F1}{inCSharp / inC,8:F3}");
        }
    }

    private static double Microseconds(Func<ulong> run)
    {
        var clock = Stopwatch.StartNew();
        run();
        return clock.Elapsed.TotalMilliseconds * 1000;
    }

    [DllImport("reference")]
    private static extern ulong reference_play(byte[] preset, int instances, int frames);
}

internal static class NativeTests
{
    public static void EveryPresetHasTheHashThatItHasInC()
    {
        That(MotesLibrary.Presets.Contains("fire"));
        foreach (string preset in MotesLibrary.Presets)
        {
            Equal(Playback.Play(preset, 2, 40), Playback.PlayInC(preset, 2, 40), preset);
        }
    }

    public static void EveryStructHasTheLayoutThatItHasInC()
    {
        int structs = 0;
        foreach (Type type in typeof(ParticleWorld).Assembly.GetTypes())
        {
            CustomAttributeData? origin =
                type.CustomAttributes.FirstOrDefault(each => each.AttributeType.Name == "NativeNameAttribute");
            if (origin?.ConstructorArguments[0].Value is not string name) continue;
            ++structs;
            Equal(Marshal.SizeOf(type), LayoutInC(name), name);
            foreach (FieldInfo field in type.GetFields(BindingFlags.Instance | BindingFlags.NonPublic))
            {
                // The later elements of an array of pointers end in their indices.
                if (char.IsDigit(field.Name[^1])) continue;
                Equal(Marshal.OffsetOf(type, field.Name), LayoutInC($"{name}.{field.Name}"), $"{name}.{field.Name}");
            }
        }
        That(structs > 60);
    }

    public static void EveryFunctionIsInTheNativeLibrary() =>
        Marshal.PrelinkAll(typeof(ParticleWorld).Assembly.GetType("Motes.Native", throwOnError: true)!);

    public static void EveryCallbackIsStaticAndMarkedForAheadOfTimeCompilers()
    {
        const BindingFlags Statics = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;
        List<Delegate> callbacks = [.. typeof(ParticleWorld).Assembly.GetTypes()
            .SelectMany(type => type.GetFields(Statics)).Where(field => field.FieldType.Name == "Thunk`1")
            .Select(field => (Delegate)field.FieldType.GetProperty("Method")!.GetValue(field.GetValue(null))!)];
        That(callbacks.Count >= 10);
        foreach (Delegate callback in callbacks)
        {
            That(callback.Method.IsStatic);
            Equal(callback.Method.CustomAttributes
                .Single(each => each.AttributeType.Name == "MonoPInvokeCallbackAttribute")
                .ConstructorArguments[0].Value, callback.GetType());
        }
    }

    private static nint LayoutInC(string name) => reference_layout(System.Text.Encoding.UTF8.GetBytes(name + '\0'));

    [DllImport("reference")]
    private static extern nint reference_layout(byte[] name);
}
