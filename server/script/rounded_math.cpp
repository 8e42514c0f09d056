// Takes the place of the C library's transcendental functions in a server, for the engine, a game's
// C++ and Lua alike. A library's own may be wrong in the last bit, and differently on each
// processor, which would spoil a replay. These give the double nearest to the true value, so all
// agree.
#include "server/script/rounded_math.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>

// glibc's headers declare these for g++ only.
#if defined(__x86_64__)
using Quad = __float128;
#define PATINA_QUAD(name) __asm__(#name "f128")
#else
using Quad = long double;
#define PATINA_QUAD(name) __asm__(#name "l")
static_assert(std::numeric_limits<Quad>::digits == 113);
#endif

Quad quad_sin(Quad) PATINA_QUAD(sin);
Quad quad_cos(Quad) PATINA_QUAD(cos);
Quad quad_tan(Quad) PATINA_QUAD(tan);
Quad quad_asin(Quad) PATINA_QUAD(asin);
Quad quad_acos(Quad) PATINA_QUAD(acos);
Quad quad_atan2(Quad, Quad) PATINA_QUAD(atan2);
Quad quad_exp(Quad) PATINA_QUAD(exp);
Quad quad_log(Quad) PATINA_QUAD(log);
Quad quad_log2(Quad) PATINA_QUAD(log2);
Quad quad_log10(Quad) PATINA_QUAD(log10);
Quad quad_pow(Quad, Quad) PATINA_QUAD(pow);

namespace {

// With 113 bits, which takes a microsecond. The same few values tend to need it again and again.
template <auto precise>
double from_quad(double first, auto... others) {
  struct Known {
    std::array<std::uint64_t, 1 + sizeof...(others)> arguments{};
    std::optional<double> result{};
  };
  thread_local std::array<Known, 61> known{};
  const std::array bits{std::bit_cast<std::uint64_t>(first),
                        std::bit_cast<std::uint64_t>(others)...};
  Known& entry = known[bits[0] % known.size()];
  if (!entry.result || entry.arguments != bits)
    entry = {bits, static_cast<double>(precise(first, others...))};
  return *entry.result;
}

// Valgrind and some emulators compute long doubles as doubles.
bool has_extended_precision() {
  const volatile long double one = 1;
  return one + std::numeric_limits<long double>::epsilon() > one;
}

// `estimate` is within a few units of its own last place, which nearly always settles the double.
template <auto precise>
double nearest(long double estimate, auto... arguments) {
  const long double slack = estimate * 8 * std::numeric_limits<long double>::epsilon();
  const bool is_settled =
      static_cast<double>(estimate - slack) == static_cast<double>(estimate + slack);
  return is_settled && has_extended_precision() ? static_cast<double>(estimate)
                                                : from_quad<precise>(arguments...);
}

// A number as the sum of a double and a far smaller one.
struct Pair {
  double high = 0;
  double low = 0;
};

Pair pair_of(Quad value) {
  const auto high = static_cast<double>(value);
  return {high, static_cast<double>(value - high)};
}

// Knuth's sum and Dekker's product, both exact.
Pair sum_of(double a, double b) {
  const double sum = a + b;
  const double of_b = sum - a;
  return {sum, (a - (sum - of_b)) + (b - of_b)};
}

Pair product_of(double a, double b) {
  const auto halves = [](double value) {
    const double spread = value * (0x1p27 + 1);
    const double high = spread - (spread - value);
    return Pair{high, value - high};
  };
  const auto [a_high, a_low] = halves(a);
  const auto [b_high, b_low] = halves(b);
  const double product = a * b;
  return {product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low};
}

// Every tick needs many sines and cosines within one turn, so those start from a table.
constexpr double steps_per_radian = 128;
constexpr double table_radians = 6.3;

struct Step {
  Pair sine;
  Pair cosine;
};

const auto& steps() {
  static const auto table = [] {
    std::array<Step, static_cast<std::size_t>(table_radians * steps_per_radian) + 2> made{};
    double angle = 0;
    for (Step& step : made) {
      step = {pair_of(quad_sin(angle)), pair_of(quad_cos(angle))};
      angle += 1 / steps_per_radian;
    }
    return made;
  }();
  return table;
}

// value × cos(turn) + slope × sin(turn) for a small turn, if the error leaves no doubt of its
// double.
std::optional<double> turned(Pair value, Pair slope, double turn) {
  constexpr double max_error = 0x1p-66;
  const double square = turn * turn;
  const double cosine_less_one = square * (-0.5 + square * (1.0 / 24 - square * (1.0 / 720)));
  const double sine_less_turn =
      turn * square * (-1.0 / 6 + square * (1.0 / 120 - square * (1.0 / 5040)));
  const Pair rise = product_of(slope.high, turn);
  const auto [high, carry] = sum_of(value.high, rise.high);
  const double low = carry + rise.low + value.low + slope.low * turn + slope.high * sine_less_turn +
                     value.high * cosine_less_one;
  return high + (low - max_error) == high + (low + max_error) ? std::optional(high + low)
                                                              : std::nullopt;
}

std::optional<double> from_table(double angle, bool is_sine) {
  if (std::isnan(angle) || angle < 0 || angle > table_radians) return std::nullopt;
  const auto number = (static_cast<std::size_t>(angle * 2 * steps_per_radian) + 1) / 2;
  const auto& [sine, cosine] = steps()[number];
  const double turn = angle - static_cast<double>(number) / steps_per_radian;
  if (is_sine) return angle == 0 ? angle : turned(sine, cosine, turn);
  return turned(cosine, {-sine.high, -sine.low}, turn);
}

double sine_of(double x) {
  const auto quick = from_table(x, true);
  return quick ? *quick : nearest<quad_sin>(sinl(x), x);
}

double cosine_of(double x) {
  const auto quick = from_table(x, false);
  return quick ? *quick : nearest<quad_cos>(cosl(x), x);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

double sin(double x) noexcept { return sine_of(x); }
double cos(double x) noexcept { return cosine_of(x); }
double tan(double x) noexcept { return nearest<quad_tan>(tanl(x), x); }
double asin(double x) noexcept { return nearest<quad_asin>(asinl(x), x); }
double acos(double x) noexcept { return nearest<quad_acos>(acosl(x), x); }
double exp(double x) noexcept { return nearest<quad_exp>(expl(x), x); }
double log(double x) noexcept { return nearest<quad_log>(logl(x), x); }
double log2(double x) noexcept { return nearest<quad_log2>(log2l(x), x); }
double log10(double x) noexcept { return nearest<quad_log10>(log10l(x), x); }
double pow(double x, double y) noexcept { return nearest<quad_pow>(powl(x, y), x, y); }

// Compilers make this of a sine and a cosine of one angle.
void sincos(double x, double* sine, double* cosine) noexcept {
  *sine = sine_of(x);
  *cosine = cosine_of(x);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

void patina::prepare_rounded_math() { steps(); }

double patina::rounded_atan2(double y, double x) { return nearest<quad_atan2>(atan2l(y, x), y, x); }
