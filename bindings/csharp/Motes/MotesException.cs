using System.Runtime.ExceptionServices;

namespace Motes;

/// <summary>A call that the library refused. For an effect file, the message reads "FILE:LINE:COLUMN: cause".</summary>
public sealed class MotesException : Exception
{
    internal MotesException(MotesStatus status, string message, int line = 0, int column = 0) : base(message) =>
        (Status, Line, Column) = (status, line, column);

    /// <summary>The kind of failure.</summary>
    public MotesStatus Status { get; }

    /// <summary>The line in an effect file, from 1; or 0.</summary>
    public int Line { get; }

    /// <summary>The column in that file's line, in characters from 1; or 0.</summary>
    public int Column { get; }
}

/// <summary>Turns statuses into exceptions, and carries those of callbacks past native code.</summary>
internal static unsafe class Failures
{
    [ThreadStatic] private static Exception? t_fromCallback;

    public static bool CallbackHasThrown => t_fromCallback is not null;

    /// <summary>Keeps the first, for the call that is running on this thread to throw.</summary>
    public static void Defer(Exception? exception) => t_fromCallback ??= exception;

    public static Exception? TakeDeferred()
    {
        Exception? deferred = t_fromCallback;
        t_fromCallback = null;
        return deferred;
    }

    public static void Check(MotesStatus status, NativeError* error = null)
    {
        if (t_fromCallback is not null) ExceptionDispatchInfo.Throw(TakeDeferred()!);
        if (status != MotesStatus.Ok) throw ExceptionFor(status, error);
    }

    /// <summary>As Check, but false for one status that is no mistake.</summary>
    public static bool CheckUnless(MotesStatus expected, MotesStatus status, NativeError* error = null)
    {
        Check(status == expected ? MotesStatus.Ok : status, error);
        return status != expected;
    }

    public static bool IsLive(MotesStatus status, NativeError* error = null) =>
        CheckUnless(MotesStatus.StaleHandle, status, error);

    public static bool IsFound(MotesStatus status) => CheckUnless(MotesStatus.NotFound, status);

    public static MotesException ExceptionFor(MotesStatus status, NativeError* error) =>
        error is null || error->text[0] == 0
            ? new(status, Utf8.Decode(motes_status_text(status))!)
            : new(status, Utf8.Decode(error->text)!, (int)error->line, (int)error->column);

    public static T NotNull<T>(T? argument, string name) where T : class =>
        argument ?? throw new ArgumentNullException(name);
}
