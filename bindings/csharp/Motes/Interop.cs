using System.Text;

namespace Motes;

/// <summary>Owns a native object, and the receivers that it calls.</summary>
internal abstract class NativeHandle : SafeHandle
{
    private List<Receiver>? _receivers;

    protected NativeHandle() : base(IntPtr.Zero, ownsHandle: true) { }

    public override bool IsInvalid => handle == IntPtr.Zero;

    /// <summary>Keeps the receiver until the native object is gone.</summary>
    public T Keep<T>(T receiver) where T : Receiver
    {
        (_receivers ??= []).Add(receiver);
        return receiver;
    }

    /// <summary>A handle to an object that something else owns.</summary>
    public static T Borrow<T>(T empty, IntPtr native) where T : NativeHandle
    {
        empty.SetHandle(native);
        empty.IsBorrowed = true;
        return empty;
    }

    private bool IsBorrowed { get; set; }

    protected abstract void Destroy();

    protected sealed override bool ReleaseHandle()
    {
        if (!IsBorrowed) Destroy();
        _receivers?.ForEach(static receiver => receiver.Dispose());
        return true;
    }
}

/// <summary>
/// What a native callback's user pointer stands for. The pointer is weak, so that a callback which
/// refers to its world does not keep that from being finalized.
/// </summary>
internal abstract unsafe class Receiver : IDisposable
{
    private GCHandle _self;

    protected Receiver() => _self = GCHandle.Alloc(this, GCHandleType.Weak);

    public void* User => (void*)GCHandle.ToIntPtr(_self);

    public void Dispose()
    {
        if (_self.IsAllocated) _self.Free();
    }

    protected static T Of<T>(void* user) where T : Receiver => (T)GCHandle.FromIntPtr((IntPtr)user).Target!;
}

/// <summary>A static method as a C function, for as long as the program runs.</summary>
internal sealed class Thunk<T>(T method) where T : Delegate
{
    public T Method { get; } = method;
    public IntPtr Pointer { get; } = Marshal.GetFunctionPointerForDelegate(method);
}

/// <summary>IL2CPP and Mono's ahead-of-time compiler know this by its name.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute(Type type) : Attribute
{
    public Type Type { get; } = type;
}

/// <summary>The C struct that a struct is generated from.</summary>
[AttributeUsage(AttributeTargets.Struct)]
internal sealed class NativeNameAttribute(string name) : Attribute
{
    public string Name { get; } = name;
}

internal readonly struct NativeVector3(float x, float y, float z)
{
    private readonly float _x = x, _y = y, _z = z;

    public static implicit operator NativeVector3(Vector3 v) => new(v.X, v.Y, v.Z);
    public static implicit operator Vector3(NativeVector3 v) => new(v._x, v._y, v._z);
}

internal readonly struct NativeQuaternion(float x, float y, float z, float w)
{
    private readonly float _x = x, _y = y, _z = z, _w = w;

    public static implicit operator Quaternion(NativeQuaternion q) => new(q._x, q._y, q._z, q._w);
}

internal static class Spans
{
    /// <summary>For pinning and reading: Debian's Mono declares those members of a read-only span wrongly.</summary>
    public static Span<T> Unlocked<T>(this ReadOnlySpan<T> items) =>
        MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(items), items.Length);
}

internal static unsafe class Utf8
{
    /// <summary>Stack space that holds most names.</summary>
    public const int NameBytes = 256;

    /// <summary>Ends with a null. It lies in the scratch space if it fits.</summary>
    public static Span<byte> Encode(string text, Span<byte> scratch = default)
    {
        if (text is null) throw new ArgumentNullException(nameof(text));
        if (text.Contains('\0')) throw new ArgumentException("A name may not hold a null character.", nameof(text));
        int length = Encoding.UTF8.GetByteCount(text);
        Span<byte> bytes = length < scratch.Length ? scratch : new byte[length + 1];
        Encoding.UTF8.GetBytes(text, bytes);
        bytes[length] = 0;
        return bytes;
    }

    public static string? Decode(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text);

    public static ReadOnlySpan<byte> View(byte* text)
    {
        int length = 0;
        while (text[length] != 0) ++length;
        return new(text, length);
    }
}

/// <summary>Bytes that pass between the library and the host.</summary>
internal sealed unsafe class NativeBuffer(BufferHandle handle) : IDisposable
{
    public NativeBuffer() : this(Create()) { }

    public BufferHandle Handle { get; } = handle;

    public ReadOnlySpan<T> View<T>() where T : unmanaged =>
        new(motes_buffer_data(Handle), checked((int)(motes_buffer_size(Handle) / (nuint)sizeof(T))));

    /// <summary>Replaces what a buffer that was given to a callback holds.</summary>
    public static void Fill<T>(IntPtr buffer, ReadOnlySpan<T> items) where T : unmanaged
    {
        using BufferHandle borrowed = NativeHandle.Borrow(new BufferHandle(), buffer);
        MotesStatus status = motes_buffer_resize(borrowed, (nuint)items.Length * (nuint)sizeof(T));
        if (status != MotesStatus.Ok) throw ExceptionFor(status, null);
        items.CopyTo(new Span<T>(motes_buffer_data(borrowed), items.Length));
    }

    public void Dispose() => Handle.Dispose();

    private static BufferHandle Create()
    {
        Check(motes_buffer_create(out BufferHandle made));
        return made;
    }
}
