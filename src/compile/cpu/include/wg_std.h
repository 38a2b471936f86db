// The little of namespace std that device code and the toolkit's headers use.
#pragma once
#pragma GCC system_header

namespace std
{
using ::abs, ::fma, ::fmaf, ::fmax, ::fmaxf, ::fmin, ::fminf, ::frexp, ::ldexp, ::modf, ::pow;
using ::free, ::malloc, ::memcpy, ::memset, ::printf;
using ::int16_t, ::int32_t, ::int64_t, ::int8_t, ::intptr_t, ::ptrdiff_t;
using ::isfinite, ::isinf, ::isnan, ::llround, ::lrint, ::lround, ::max, ::min, ::signbit;
using ::size_t, ::uint16_t, ::uint32_t, ::uint64_t, ::uint8_t, ::uintptr_t;
using nullptr_t = decltype(nullptr);

// The compiler knows this one by its name and layout.
template <class T> class initializer_list
{
    const T *first;
    size_t count;
    constexpr initializer_list(const T *first, size_t count) : first(first), count(count) {}

  public:
    constexpr initializer_list() : first(nullptr), count(0) {}
    constexpr size_t size() const { return count; }
    constexpr const T *begin() const { return first; }
    constexpr const T *end() const { return first + count; }
};

template <bool, class T = void> struct enable_if {
};
template <class T> struct enable_if<true, T> {
    using type = T;
};
template <class A, class B> struct is_same {
    static constexpr bool value = __is_same(A, B);
};

template <class T> struct remove_reference {
    using type = T;
};
template <class T> struct remove_reference<T &> {
    using type = T;
};
template <class T> struct remove_reference<T &&> {
    using type = T;
};

template <class T> constexpr typename remove_reference<T>::type &&move(T &&value)
{
    return static_cast<typename remove_reference<T>::type &&>(value);
}

template <class T> constexpr T &&forward(typename remove_reference<T>::type &value)
{
    return static_cast<T &&>(value);
}
} // namespace std
