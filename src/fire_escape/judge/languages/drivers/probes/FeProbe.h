// The probes of a watched program, in C or C++. trace/events.py has the format of what they write.
// It includes nothing, since the names in a header may clash with the program's own.
#define FE_QUOTED(text) #text
#define FE_SYMBOL(prefix, name) __asm__(FE_QUOTED(prefix) name)
enum { fe_often = 4000, fe_atoms = 64 };

long fe_write(int, const void*, __SIZE_TYPE__) FE_SYMBOL(__USER_LABEL_PREFIX__, "write");
int fe_dup(int) FE_SYMBOL(__USER_LABEL_PREFIX__, "dup");

static int fe_out, fe_used, fe_room, fe_heard[1 << 17];
static char fe_text[4000];

// Before the program can redirect or close its output.
__attribute__((constructor(101))) static void fe_start(void) { fe_out = fe_dup(1); }

static void fe_add(const char* text) {
    while (*text && fe_used < (int)sizeof fe_text) fe_text[fe_used++] = *text++;
}

static void fe_number(long long number) {
    char digits[24] = {0}, *first = digits + 23;
    unsigned long long rest = number < 0 ? -(unsigned long long)number : number;
    do *--first = '0' + rest % 10; while (rest /= 10);
    if (number < 0) *--first = '-';
    fe_add(first);
}

static void fe_letters(const char* text, long count) {
    long at = count > 60 ? count - 60 : 0;
    fe_add("\"");
    for (; at < count; at++) {
        char c[2] = {text[at], 0};
        fe_add(*c < ' ' || *c > '~' || *c == '"' || *c == '\\' ? " " : c);
    }
    fe_add("\"");
}

// The fields of a struct cannot be listed, but those of a cell are nearly always ints.
static void fe_words(const void* value, int size) {
    int at, word;
    fe_add("[");
    for (at = 0; at + 4 <= size && at < 32; at += 4, fe_room--) {
        __builtin_memcpy(&word, (const char*)value + at, 4);
        fe_add(at ? "," : "");
        fe_number(word);
    }
    fe_add("]");
}

static void fe_row(const void* address, long long length) {
    fe_add("[");
    fe_number((__SIZE_TYPE__)address);
    fe_add(",");
    length < 0 ? fe_add("null") : fe_number(length);
    fe_add("]");
}

static int fe_begin(int site, int has_value) {
    if (fe_heard[2 * site + has_value] >= fe_often) return 0;
    fe_heard[2 * site + has_value]++;
    fe_used = 0;
    fe_room = fe_atoms;
    fe_add("\x1e");
    fe_number(site);
    fe_add(has_value ? "," : "");
    return 1;
}

static void fe_end(void) {
    fe_add("\x1f");
    fe_write(fe_out, fe_text, fe_used);
}

static int FeProbe_n(int site) {
    if (fe_begin(site, 0)) fe_end();
    return site;
}

static int fe_truth(int site, int truth) {
    if (fe_begin(site, 1)) fe_add(truth ? "true" : "false"), fe_end();
    return truth;
}

static void fe_unknown(int site) {
    if (fe_begin(site, 1)) fe_add("[null,null]"), fe_end();
}

#define FeProbe_u(site, ...) (fe_unknown(site), (__VA_ARGS__))

#ifndef __cplusplus

static void fe_put(const void* value, int size, int type) {
    if (type == 12) fe_words(value, size);  // the types of __builtin_classify_type
    else if (type < 1 || type > 4) fe_add("null");
    else if (size == 1 && *(const char*)value > ' ') fe_letters((const char*)value, 1);
    else if (size == 1) fe_number(*(const signed char*)value);
    else if (size == 8) fe_number(*(const long long*)value);
    else fe_number(size == 2 ? *(const short*)value : *(const int*)value);
}

#define FE_PROBE(site, put, ...) \
    ({ int fe_site = site; __auto_type fe_it = (__VA_ARGS__); \
       if (fe_begin(fe_site, 1)) put, fe_end(); \
       fe_it; })
#define FeProbe_v(site, ...) \
    FE_PROBE(site, fe_put(&fe_it, sizeof fe_it, __builtin_classify_type(fe_it)), __VA_ARGS__)
#define FeProbe_b(site, ...) FE_PROBE(site, fe_row(fe_it, -1), __VA_ARGS__)
#define FeProbe_t(site, ...) fe_truth(site, (__VA_ARGS__) != 0)

#else

namespace fe_probe {
// Of the overloads that fit a type, the one with the highest rank is taken.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
template <bool> struct If {};
template <> struct If<true> { using then = void; };
template <int> void get();
template <class T> void put(const T& value);

template <class T> void put(const T&, Rank<0>) { fe_add("null"); }
template <class T> struct IsPlain : If<__is_class(T) && __is_trivially_copyable(T)> {};
template <class T> auto put(const T& v, Rank<1>) -> typename IsPlain<T>::then {
    alignas(T) static char copy[sizeof v];
    __builtin_memcpy(copy, &v, sizeof v < 32 ? sizeof v : 32);
#if __GNUC__ >= 11  // or else the bytes after a bool or a char may hold anything
    if (sizeof v <= 32) __builtin_clear_padding(reinterpret_cast<T*>(copy));
#endif
    fe_words(copy, sizeof v);
}
template <class T> auto put(const T& v, Rank<2>) -> decltype(void(*v)) { fe_add("null"); }
template <class T> auto put(const T& v, Rank<3>) -> decltype(void(v % 2)) { fe_number(v); }
template <class T> auto put(const T& v, Rank<4>) -> decltype(void(v.begin())) {
    fe_add("[");
    for (auto at = v.begin(); at != v.end() && fe_room > 0; ++at) fe_add(at == v.begin() ? "" : ","), put(*at);
    fe_add("]");
}
template <class T> auto put(const T& v, Rank<5>) -> decltype(void(v.c_str())) { fe_letters(v.c_str(), v.size()); }
template <class T, class = typename T::container_type> void put(const T& queue, Rank<5>) {
    struct Opened : T { static void show(const T& q) { put(q.*&Opened::c); } };
    Opened::show(queue);
}
// An element of a vector<bool> or a bitset.
template <class T> auto put(const T& v, Rank<5>) -> decltype(void(T(v).flip()), void(v + 0)) { fe_add(v ? "true" : "false"); }
template <class T> void put_fields(const T&, Rank<0>) {}
template <class T, int N> void put_fields(const T& v, Rank<N>) {
    put_fields(v, Rank<N - 1>()), fe_add(N > 1 ? "," : ""), put(get<N - 1>(v));
}
template <template <class...> class T, class... A> auto put(const T<A...>& v, Rank<5>) -> decltype(void(get<0>(v))) {
    fe_add("["), put_fields(v, Rank<sizeof...(A)>()), fe_add("]");
}
template <class T> void put(const T& value) { fe_room--, put(value, Rank<5>()); }
template <> inline void put(const bool& v) { fe_room--, fe_add(v ? "true" : "false"); }
template <> inline void put(const char& v) { fe_room--, v > ' ' ? fe_letters(&v, 1) : fe_number(v); }

template <class T> void row(T* const& v, Rank<0>) { fe_row(v, -1); }
template <class T> void row(const T& v, ...) { fe_row(&v, -1); }
template <class T, __SIZE_TYPE__ N> void row(const T (&v)[N], Rank<1>) { fe_row(v, N); }
// A vector that is moved keeps its data where it is.
template <class T> auto row(const T& v, Rank<1>) -> decltype(void((const void*)v.data()), void(v.size())) { fe_row(v.data(), v.size()); }

// An object, so that the site is worked out before the value.
struct Site {
    int number;
    template <class T> T value(T&& it) {
        if (fe_begin(number, 1)) put(it), fe_end();
        return static_cast<T&&>(it);
    }
    template <class T> T indexed(T&& it) {
        if (fe_begin(number, 1)) row(it, Rank<1>()), fe_end();
        return static_cast<T&&>(it);
    }
};
}  // namespace fe_probe

#define FeProbe_v(site, ...) (fe_probe::Site{site}.value(__VA_ARGS__))
#define FeProbe_b(site, ...) (fe_probe::Site{site}.indexed(__VA_ARGS__))
#define FeProbe_t(site, ...) (fe_truth(site, bool(__VA_ARGS__)) != 0)

#endif
