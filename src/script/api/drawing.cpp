// `gui`, and what `client` tells of the screen.
#include <cmath>
#include <numbers>

#include "base/text.hpp"
#include "debugger/scripting/painting.hpp"
#include "script/api/api.hpp"
#include "script/api/call.hpp"
#include "script/api/colours.hpp"

namespace scarab::script {

namespace {

using debugger::Shape;
using Point = Shape::Point;

// BizHawk's "client" surface is its window, which by default is twice the picture.
constexpr int client_scale = 2;
constexpr std::size_t longest_drawn_text = 4096;
constexpr int curve_steps = 48;

Point screen_size(const Call& call) {
    const Picture& picture = call.session.picture();
    return picture.pixels.empty() ? Point{320, 224} : Point{picture.width, picture.height};
}

int coordinate_at(const Call& call, int index) {
    constexpr s64 farthest = Shape::farthest / 4;
    return static_cast<int>(std::clamp(call.integer(index), -farthest, farthest));
}

Point point_at(const Call& call, int index) {
    return {coordinate_at(call, index), coordinate_at(call, index + 1)};
}

// Of a list of {x, y}.
std::vector<Point> points_at(const Call& call, int index) {
    call.expect(index, LUA_TTABLE);
    std::vector<Point> points;
    while (lua_rawgeti(call.lua, index, std::ssize(points) + 1) != LUA_TNIL) {
        call.expect(-1, LUA_TTABLE);
        lua_rawgeti(call.lua, -1, 1);
        lua_rawgeti(call.lua, -2, 2);
        points.push_back(point_at(call, -2));
        lua_pop(call.lua, 3);
    }
    lua_pop(call.lua, 1);
    return points;
}

u32 colour_at(const Call& call, int index, u32 otherwise) {
    if (lua_type(call.lua, index) != LUA_TSTRING) {
        return call.has(index) ? static_cast<u32>(call.integer(index)) : otherwise;
    }
    const auto colour = colour_named(call.text(index));
    if (!colour) {
        call.warn(quoted_excerpt(call.text(index)) + " is no colour");
    }
    return colour.value_or(otherwise);
}

// With the edge's colour at that index, and the fill's after it.
Shape shape_of(const Call& call, Shape::Kind kind, std::vector<Point> points, int colour_index) {
    const Preferences& preferences = call.script.preferences;
    const u32 colour = colour_at(call, colour_index, preferences.foreground);
    const bool is_filled = kind != Shape::Kind::Path;
    return {kind, std::move(points), colour,
            is_filled ? colour_at(call, colour_index + 1, preferences.background) : 0};
}

Point in_picture(const Call& call, Point point, bool is_on_client) {
    const Preferences& preferences = call.script.preferences;
    const int scale = is_on_client ? client_scale : 1;
    return {point.x / scale - preferences.left_padding, point.y / scale - preferences.top_padding};
}

bool is_on_client(const Call& call, int surface_index) {
    return call.has(surface_index) ? call.text(surface_index) == "client"
                                   : call.script.preferences.draws_on_client;
}

int add_shape(const Call& call, Shape shape, bool is_osd_text = false) {
    shape.group = call.script.drawing_group(is_osd_text);
    if (!shape.points.empty()) {
        or_raise(call.session.drawing().add(std::move(shape)));
    }
    return 0;
}

int draw_on_surface(const Call& call, Shape shape, int surface_index) {
    const bool on_client = is_on_client(call, surface_index);
    for (Point& point : shape.points) {
        point = in_picture(call, point, on_client);
    }
    return add_shape(call, std::move(shape));
}

int draw_pixel(Call& call) {
    return draw_on_surface(call, shape_of(call, Shape::Kind::Path, {point_at(call, 1)}, 3), 4);
}

int draw_line(Call& call) {
    return draw_on_surface(
        call, shape_of(call, Shape::Kind::Path, {point_at(call, 1), point_at(call, 3)}, 5), 6);
}

int draw_axis(Call& call) {
    const auto [x, y] = point_at(call, 1);
    const int arm = coordinate_at(call, 3);
    const std::vector<Point> cross{{x - arm, y}, {x + arm, y}, {x, y}, {x, y - arm}, {x, y + arm}};
    return draw_on_surface(call, shape_of(call, Shape::Kind::Path, cross, 4), 5);
}

int draw_box(Call& call) {
    return draw_on_surface(
        call, shape_of(call, Shape::Kind::Box, {point_at(call, 1), point_at(call, 3)}, 5), 7);
}

// As in BizHawk, it is a pixel wider and higher than its size.
int draw_sized(Call& call) {
    const Point corner = point_at(call, 1);
    const Point size = point_at(call, 3);
    const Point last{corner.x + std::max(size.x, 0), corner.y + std::max(size.y, 0)};
    return draw_on_surface(
        call, shape_of(call, static_cast<Shape::Kind>(call.variant), {corner, last}, 5), 7);
}

int draw_polygon(Call& call) {
    std::vector<Point> points = points_at(call, 1);
    const Point offset = call.has(2) && call.has(3) ? point_at(call, 2) : Point{};
    for (Point& point : points) {
        point = {point.x + offset.x, point.y + offset.y};
    }
    return draw_on_surface(call, shape_of(call, Shape::Kind::Polygon, std::move(points), 4), 6);
}

Point rounded_point(double x, double y) {
    return {static_cast<int>(std::lround(x)), static_cast<int>(std::lround(y))};
}

int draw_pie(Call& call) {
    const Point corner = point_at(call, 1);
    const Point size = point_at(call, 3);
    const auto at = [&](double across, double down) {
        return rounded_point(corner.x + size.x * (1 + across) / 2,
                             corner.y + size.y * (1 + down) / 2);
    };
    const int sweep = std::clamp(coordinate_at(call, 6), -360, 360);
    std::vector<Point> points{at(0, 0)};
    for (int step = 0; step <= curve_steps; ++step) {
        const double angle =
            (coordinate_at(call, 5) + 1.0 * sweep * step / curve_steps) * std::numbers::pi / 180;
        points.push_back(at(std::cos(angle), std::sin(angle)));
    }
    return draw_on_surface(call, shape_of(call, Shape::Kind::Polygon, std::move(points), 7), 9);
}

int draw_bezier(Call& call) {
    const std::vector<Point> controls = points_at(call, 1);
    if (controls.size() < 4) {
        throw Error{"a Bezier curve needs four points"};
    }
    std::vector<Point> points;
    for (int step = 0; step <= curve_steps; ++step) {
        const double done = 1.0 * step / curve_steps;
        const double left = 1 - done;
        const auto mix = [&](int Point::*axis) {
            return left * left * (left * controls[0].*axis + 3 * done * controls[1].*axis) +
                   done * done * (3 * left * controls[2].*axis + done * controls[3].*axis);
        };
        points.push_back(rounded_point(mix(&Point::x), mix(&Point::y)));
    }
    return draw_on_surface(call, shape_of(call, Shape::Kind::Path, std::move(points), 2), 3);
}

// The third argument, in the colour of the fourth.
Shape text_shape(const Call& call, Shape::Font font) {
    Shape text{Shape::Kind::Text, {}, colour_at(call, 4, call.script.preferences.foreground)};
    text.text = call.has(3) ? describe_value(call.lua, 3).substr(0, longest_drawn_text) : "";
    text.font = font;
    return text;
}

bool names_large_font(const Call& call, int index) {
    const std::string name = call.text(index);
    return name == "fceux" || name == "0";
}

int draw_pixel_text(Call& call) {
    const Preferences& preferences = call.script.preferences;
    const bool is_large = call.has(6) ? names_large_font(call, 6) : preferences.has_large_font;
    Shape text = text_shape(call, is_large ? Shape::Font::Large : Shape::Font::Small);
    text.points = {point_at(call, 1)};
    text.fill = colour_at(call, 5, preferences.text_background);
    return text.text.empty() ? 0 : draw_on_surface(call, std::move(text), 7);
}

// How many halves of its size lie before the point that is given.
int halves_before(const Call& call, int index, std::string_view far_side) {
    const std::string side = to_lower(call.text_or(index, ""));
    return side == far_side ? 2 : side == "center" || side == "middle" ? 1 : 0;
}

int draw_string(Call& call) {
    constexpr int usual_size = 12;
    constexpr int size_of_one_dot = 10;
    const bool on_client = is_on_client(call, 11);
    const int size =
        (call.has(6) ? coordinate_at(call, 6) : usual_size) / (on_client ? client_scale : 1);
    Shape text = text_shape(call, Shape::Font::Large);
    text.magnification = std::clamp((size + 3) / size_of_one_dot, 1, 16);
    text.fill = colour_at(call, 5, call.script.preferences.background);
    text.outlined = true;
    const Point place = in_picture(call, point_at(call, 1), on_client);
    const Point extent = debugger::size_of_text(text);
    text.points = {{place.x - extent.x * halves_before(call, 9, "right") / 2,
                    place.y - extent.y * halves_before(call, 10, "bottom") / 2}};
    return add_shape(call, std::move(text));
}

int draw_osd_text(Call& call) {
    constexpr std::array anchors{"topleft", "topright", "bottomleft", "bottomright"};
    const std::string anchor = to_lower(call.text_or(5, "0"));
    const auto corner = whole_number<std::size_t>(anchor).value_or(
        std::ranges::find(anchors, anchor) - anchors.begin());
    Shape text = text_shape(call, Shape::Font::Large);
    text.fill = 0xFF000000;
    text.outlined = true;
    const Point given = point_at(call, 1);
    const Point offset{given.x / client_scale, given.y / client_scale};
    const Point screen = screen_size(call);
    const Point extent = debugger::size_of_text(text);
    text.points = {{corner == 1 || corner == 3 ? screen.x - 1 - extent.x - offset.x : offset.x,
                    corner == 2 || corner == 3 ? screen.y - 2 - extent.y - offset.y : offset.y}};
    return add_shape(call, std::move(text), true);
}

int erase_drawing(Call& call) {
    call.session.drawing().erase(call.script.drawing_group(call.variant != 0));
    return 0;
}

template <u32 Preferences::*colour>
int set_default_colour(Call& call) {
    call.script.preferences.*colour = colour_at(call, 1, call.script.preferences.*colour);
    return 0;
}

int set_pixel_font(Call& call) {
    call.script.preferences.has_large_font = names_large_font(call, 1);
    return 0;
}

int use_surface(Call& call) {
    call.script.preferences.draws_on_client = call.text(1) == "client";
    return 0;
}

int add_message(Call& call) {
    call.host.say(debugger::LogEntry::Source::Notice, call.text(1).substr(0, longest_drawn_text));
    return 0;
}

int set_padding(Call& call) {
    call.script.preferences.left_padding = coordinate_at(call, 1);
    call.script.preferences.top_padding = coordinate_at(call, 2);
    return 0;
}

int transform_point(Call& call) {
    const Point point = point_at(call, 1);
    lua_newtable(call.lua);
    set_entry(call.lua, "x", point.x * client_scale);
    set_entry(call.lua, "y", point.y * client_scale);
    return 1;
}

int give_width(Call& call) {
    return call.give(screen_size(call).x * call.variant);
}

int give_height(Call& call) {
    return call.give(screen_size(call).y * call.variant);
}

}  // namespace

void define_drawing(Script& script) {
    define_functions(script, "gui",
                     {{"drawPixel", draw_pixel},
                      {"drawLine", draw_line},
                      {"drawAxis", draw_axis},
                      {"drawBox", draw_box},
                      {"drawRectangle", draw_sized, static_cast<int>(Shape::Kind::Box)},
                      {"drawEllipse", draw_sized, static_cast<int>(Shape::Kind::Ellipse)},
                      {"drawPolygon", draw_polygon},
                      {"drawPie", draw_pie},
                      {"drawBezier", draw_bezier},
                      {"pixelText", draw_pixel_text},
                      {"drawText", draw_string},
                      {"drawString", draw_string},
                      {"text", draw_osd_text},
                      {"clearGraphics", erase_drawing, 0},
                      {"cleartext", erase_drawing, 1},
                      {"defaultForeground", set_default_colour<&Preferences::foreground>},
                      {"defaultBackground", set_default_colour<&Preferences::background>},
                      {"defaultTextBackground", set_default_colour<&Preferences::text_background>},
                      {"defaultPixelFont", set_pixel_font},
                      {"use_surface", use_surface},
                      {"addmessage", add_message}});
    define_functions(script, "client",
                     {{"bufferwidth", give_width, 1},
                      {"bufferheight", give_height, 1},
                      {"screenwidth", give_width, client_scale},
                      {"screenheight", give_height, client_scale},
                      {"borderwidth", give_width, 0},
                      {"borderheight", give_height, 0},
                      {"getwindowsize", [](Call& call) { return call.give(client_scale); }},
                      {"transformPoint", transform_point},
                      {"SetGameExtraPadding", set_padding}});
}

}  // namespace scarab::script
