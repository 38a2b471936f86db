// Follows a scene's code, so that the compiler can report types and constants. types.c reads the
// rows back, and its `row` has the same fields.
namespace wg_types
{

struct row {
    long long bytes, alignment, offset;
    long long is_pointer, is_const, rank, extents[3];
    long long element_bytes, scalar, channels, holds_pointers, is_as_guessed;
    long long is_integer, integer;
    double real;
};

template <class T> struct box {
    using type = T;
};
template <class T> T &some();
template <class A, class B> constexpr bool same = false;
template <class A> constexpr bool same<A, A> = true;
template <class T, class... Any> constexpr bool among = (same<T, Any> || ...);

template <class T> struct plain : box<T> {
};
template <class T> struct plain<const T> : box<T> {
};
// The usual spelling would have the cpu back end make the lanes of every scene take turns.
template <class T> struct plain<__volatile__ T> : box<T> {
};
template <class T> struct plain<const __volatile__ T> : box<T> {
};

template <class T> struct array : box<T> {
    static constexpr long long rank = 0, first = 0, second = 0, third = 0;
};
template <class T, decltype(sizeof 0) N> struct array<T[N]> : box<typename array<T>::type> {
    static constexpr long long rank = array<T>::rank + 1, first = N, second = array<T>::first,
                               third = array<T>::second;
};

template <class T, class = void> constexpr long long size = 0;
template <class T> constexpr long long size<T, decltype(void(sizeof(T)))> = sizeof(T);

// Overloads see through __restrict__, where a specialisation would not.
struct nothing {
};
template <class T> box<T> pointee_of(T *, int);
template <class T> box<nothing> pointee_of(const T &, long);
template <class T> using pointee = typename decltype(pointee_of(some<T>(), 0))::type;
template <class T, bool = (size<T> != 0 && array<T>::rank == 0)> struct target : box<T> {
    static constexpr bool is_pointer = false;
};
template <class T, class To> struct target_of : box<To> {
    static constexpr bool is_pointer = true;
};
template <class T> struct target_of<T, nothing> : target<T, false> {
};
template <class T> struct target<T, true> : target_of<T, pointee<T>> {
};

// What a pointer leads to, or an array holds, or else the type itself.
template <class T> using contents = array<typename plain<typename target<T>::type>::type>;
template <class T> using element = typename plain<typename contents<T>::type>::type;

template <int I, class First, class... Rest> struct nth : nth<I - 1, Rest...> {
};
template <class First, class... Rest> struct nth<0, First, Rest...> : box<First> {
};
template <int I, class... A> nth<I, A...> argument_of(void (*)(A...));
template <int I, class Kernel> using argument = typename decltype(argument_of<I>(Kernel()))::type;

// As wg_scalar numbers them; -1 for what is no number.
template <class T> constexpr int scalar_of()
{
    if constexpr (__is_enum(T))
        return scalar_of<__underlying_type(T)>();
    else if constexpr (among<T, float, double, bool>)
        return same<T, float> ? 0 : same<T, double> ? 1 : 11;
    else if constexpr (among<T, char, signed char, unsigned char, short, unsigned short, int,
                             unsigned, long, unsigned long, long long, unsigned long long>)
        return (sizeof(T) == 1 ? 3 : sizeof(T) == 2 ? 5 : sizeof(T) == 4 ? 7 : 9) + (T(-1) < T(1));
    else
        return -1;
}

// float3 and its like are known by their member x.
template <class T, class = void> struct channel : box<T> {
};
template <class T> struct channel<T, decltype(void(sizeof(T::x)))> : plain<decltype(T::x)> {
};
template <class T> using channel_type = typename channel<T>::type;
template <class T>
constexpr int channels = scalar_of<channel_type<T>>() < 0
                             ? 0
                             : size<T> / (size<channel_type<T>> + !size<T>);

template <class T> constexpr bool holds_pointers()
{
    if constexpr (size<T> == 0)
        return false;
    else
        return target<T>::is_pointer || __is_polymorphic(T);
}

template <class T, class Guess> constexpr row describe(long long offset)
{
    using E = element<T>;
    using To = typename target<T>::type;
    return {size<T>,
            alignof(T),
            offset,
            target<T>::is_pointer,
            same<To, const To>,
            contents<T>::rank,
            {contents<T>::first, contents<T>::second, contents<T>::third},
            size<E>,
            scalar_of<channel_type<E>>(),
            channels<E>,
            holds_pointers<E>(),
            same<E, Guess>,
            0,
            0,
            0};
}

template <class T> constexpr row number(T value)
{
    row made = {};
    if constexpr (scalar_of<T>() >= 0) {
        made.channels = 1;
        made.is_integer = scalar_of<T>() > 1;
        made.integer = made.is_integer ? (long long)value : 0;
        made.real = (double)value;
    }
    return made;
}

// What `init=` does: one number fills every channel of a vector and every item of an array.
template <class T, class V> __device__ void assign(T &to, const V &value)
{
    if constexpr (array<T>::rank > 0)
        for (auto &item : to)
            assign(item, value);
    else if constexpr (scalar_of<V>() >= 0 && channels<T> > 0)
        for (int i = 0; i < channels<T>; i++)
            ((channel_type<T> *)&to)[i] = (channel_type<T>)value;
    else
        to = value;
}

template <class T> __device__ void store_planar(T *data, int index, int count, const T &value)
{
    for (int i = 0; i < channels<T>; i++)
        ((channel_type<T> *)data)[(long long)i * count + index] =
            ((const channel_type<T> *)&value)[i];
}

// The finaliser of SplitMix64. Its top 24 bits are exact in a float.
__device__ inline float random(unsigned long long seed, int index, int k)
{
    unsigned long long h =
        (seed + ((unsigned long long)(unsigned)k << 32 | (unsigned)index)) * 0x9E3779B97F4A7C15ull;
    h = (h ^ h >> 30) * 0xBF58476D1CE4E5B9ull;
    h = (h ^ h >> 27) * 0x94D049BB133111EBull;
    return (float)(unsigned)((h ^ h >> 31) >> 40) / 16777216.f;
}

} // namespace wg_types
