using System.Reflection;
using System.Runtime.CompilerServices;

namespace Motes.Tests;

/// <summary>Runs each public method of each class whose name ends in "Tests". It needs no package but Motes.</summary>
internal static class Program
{
    private static int Main(string[] arguments)
    {
        // The reference library then finds this one loaded.
        Console.WriteLine($"motes {MotesLibrary.Version}");
        if (arguments is ["bench"])
        {
            Playback.PrintTimes();
            return 0;
        }
        List<MethodInfo> tests = [.. typeof(Program).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))];
        int passed = tests.Count(Passes);
        Console.WriteLine($"{passed} of {tests.Count} tests passed");
        return passed == tests.Count && passed > 0 ? 0 : 1;
    }

    private static bool Passes(MethodInfo test)
    {
        try
        {
            test.Invoke(null, null);
            return true;
        }
        catch (TargetInvocationException failure)
        {
            Console.WriteLine($"{test.DeclaringType!.Name}.{test.Name}: {failure.InnerException}");
            return false;
        }
    }
}

internal static class Expect
{
    public static void That(bool holds, [CallerArgumentExpression(nameof(holds))] string text = "")
    {
        if (!holds) throw new InvalidOperationException($"expected {text}");
    }

    public static void Equal<T>(T actual, T expected, [CallerArgumentExpression(nameof(actual))] string text = "") =>
        That(EqualityComparer<T>.Default.Equals(actual, expected), $"{text} to be {expected}, and it is {actual}");

    public static void Near(double actual, double expected,
        [CallerArgumentExpression(nameof(actual))] string text = "") =>
        That(Math.Abs(actual - expected) < 2e-3, $"{text} to be near {expected}, and it is {actual}");

    public static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception)
        {
            return exception;
        }
        throw new InvalidOperationException($"expected {typeof(T).Name}");
    }

    /// <summary>An effect with one emitter that gives birth to one particle at once.</summary>
    public static ParticleEffect OneParticle(string fields, AssetLoaders? loaders = null) => ParticleEffect.Parse($$"""
        {"motes": 1, "parameters": {"heat": 1, "way": [0, 1, 0], "glow": "#f00"},
         "emitters": [{"name": "één", "emit": {"bursts": [{"count": 1}]}, {{fields}} }]}
        """, "", loaders);
}
