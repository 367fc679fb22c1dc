namespace Motes;

/// <summary>A game's job system, which a world shares its work with. Results are the same with any.</summary>
public interface IJobRunner
{
    /// <summary>How many threads can work at once, the calling one included.</summary>
    int Threads { get; }

    /// <summary>
    /// Calls <paramref name="work"/> on up to <paramref name="threads"/> threads at once, and returns when those calls
    /// have. Each call takes tasks until none is left.
    /// </summary>
    void Run(int threads, Action work);
}

/// <summary>Threads of its own, which make no garbage. Worlds may share one, and then take turns.</summary>
public sealed class ThreadJobRunner : IJobRunner, IDisposable
{
    private readonly SemaphoreSlim _started = new(0);
    private readonly SemaphoreSlim _finished = new(0);
    private readonly object _turn = new();
    private Action? _work;
    private bool _isDisposed;

    /// <summary>Starts all of the threads but one, since the caller of a world works too.</summary>
    public ThreadJobRunner(int threads)
    {
        Threads = threads is >= 1 and <= 256 ? threads : throw new ArgumentOutOfRangeException(nameof(threads));
        for (int i = 1; i < threads; ++i) new Thread(Serve) { IsBackground = true, Name = "motes" }.Start();
    }

    /// <inheritdoc/>
    public int Threads { get; }

    /// <inheritdoc/>
    public void Run(int threads, Action work)
    {
        lock (_turn)
        {
            RunOnWorkers(_isDisposed ? 0 : Math.Min(threads, Threads) - 1, NotNull(work, nameof(work)));
        }
    }

    /// <summary>Ends the threads. A world that still has the runner then works on its caller's alone.</summary>
    public void Dispose()
    {
        lock (_turn)
        {
            if (!_isDisposed) RunOnWorkers(Threads - 1, null);
            _isDisposed = true;
        }
    }

    /// <summary>With no work, the workers end.</summary>
    private void RunOnWorkers(int workers, Action? work)
    {
        _work = work;
        if (workers > 0) _started.Release(workers);
        try
        {
            work?.Invoke();
        }
        finally
        {
            for (int i = 0; i < workers; ++i) _finished.Wait();
            _work = null;
        }
    }

    private void Serve()
    {
        Action? work;
        do
        {
            _started.Wait();
            work = _work;
            work?.Invoke();
            _finished.Release();
        } while (work is not null);
    }
}

/// <summary>Runs each native task exactly once, even if the game's runner throws or returns early.</summary>
internal sealed unsafe class JobsReceiver : Receiver
{
    private static readonly Thunk<motes_run_jobs> s_runJobs = new(RunJobs);

    private readonly IJobRunner _runner;
    private readonly Action _work;
    private delegate* unmanaged[Cdecl]<void*, nuint, void> _task;
    private void* _context;
    private int _unclaimed;
    private int _unfinished;
    private Exception? _fromWorker;

    public JobsReceiver(IJobRunner runner, ref WorldSettings settings)
    {
        _runner = runner;
        _work = Work;
        settings.threads = checked((nuint)runner.Threads);
        settings.run_jobs = s_runJobs.Pointer;
        settings.jobs_user = User;
    }

    [MonoPInvokeCallback(typeof(motes_run_jobs))]
    private static void RunJobs(void* user, nuint count, IntPtr task, void* context)
    {
        JobsReceiver self = Of<JobsReceiver>(user);
        self._task = (delegate* unmanaged[Cdecl]<void*, nuint, void>)task;
        self._context = context;
        self._unfinished = (int)count;
        Volatile.Write(ref self._unclaimed, (int)count);
        Exception? earlier = TakeDeferred();
        try
        {
            self._runner.Run((int)count, self._work);
        }
        catch (Exception exception)
        {
            earlier ??= exception;
        }
        self.Work();
        while (Volatile.Read(ref self._unfinished) != 0) Thread.Yield();
        Defer(earlier);
        Defer(Interlocked.Exchange(ref self._fromWorker, null));
    }

    private void Work()
    {
        for (int index; (index = Interlocked.Decrement(ref _unclaimed)) >= 0;)
        {
            _task(_context, (nuint)index);
            Interlocked.CompareExchange(ref _fromWorker, TakeDeferred(), null);
            Interlocked.Decrement(ref _unfinished);
        }
    }
}
