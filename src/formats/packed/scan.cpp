#include "formats/packed/scan.hpp"

#include <algorithm>
#include <memory>

#include "formats/packed/stream.hpp"

namespace scarab::packed {

namespace {

// Neither work RAM nor VRAM takes more.
constexpr std::size_t largest_guess = 0x10000;

// What else in the file says that a block starts at an offset.
enum class Evidence : u8 { None, Pointer, Resource };

// Other data passes for a short block, and more easily in some formats than in others.
struct GuessRule {
    Format format;
    std::array<std::size_t, 3> least_packed_size;  // by the evidence
    bool is_lax = false;                           // almost anything decodes
};

constexpr std::array guess_rules{
    GuessRule{Format::KosinskiModuled, {16, 12, 12}},
    GuessRule{Format::Kosinski, {24, 12, 12}},
    GuessRule{Format::Nemesis, {24, 16, 16}},
    GuessRule{Format::Saxman, {320, 32, 32}},
    GuessRule{Format::Aplib, {96, 24, 8}},
    GuessRule{Format::Enigma, {192, 24, 24}, true},
    GuessRule{Format::Lz4w, {768, 192, 12}, true},
};

std::vector<Evidence> gather_evidence(std::span<const u8> file) {
    std::vector<Evidence> evidence(file.size());
    const auto note = [&](std::size_t offset, Evidence found) {
        if (offset < evidence.size()) {
            evidence[offset] = std::max(evidence[offset], found);
        }
    };
    note(0, Evidence::Pointer);
    // SGDK's tile sets, maps and bitmaps: 1 or 2 for the format, one or two sizes, the pointer.
    const auto names_format = [&](std::size_t at, std::size_t back) {
        return at >= back && file[at - back] == 0 && file[at - back + 1] >= 1 &&
               file[at - back + 1] <= 2 && load_be16(&file[at - 2]) != 0;
    };
    for (std::size_t at = 0; at + 4 <= file.size(); at += 2) {
        const u32 value = load_be32(&file[at]);
        if ((value >> 16 & 0xF1FF) == 0x41FA) {  // lea d16(pc),An
            note(at + 2 + static_cast<s16>(value), Evidence::Pointer);
        }
        if (value < file.size()) {
            const bool described = names_format(at, 4) || names_format(at, 6);
            note(value, described ? Evidence::Resource : Evidence::Pointer);
        }
    }
    return evidence;
}

class BlockFinder {
public:
    explicit BlockFinder(std::span<const u8> file) : file_{file} {}

    std::optional<Find> rnc_at(std::size_t offset) {
        const auto format = rnc_signature(file_.subspan(offset));
        if (!format || offset + rnc_header_size > file_.size()) {
            return std::nullopt;
        }
        const Find find{offset, *format, rnc_header_size + load_be32(&file_[offset + 8]),
                        load_be32(&file_[offset + 4])};
        if (find.packed_size > file_.size() - offset || find.size > unpacked_limit ||
            rnc_input_ > rnc_input_per_byte * file_.size() || rnc_output_ > most_rnc_output) {
            return std::nullopt;
        }
        Stream stream{file_, offset, {room_.get(), find.size}};
        decode(stream, *format);
        rnc_input_ += find.packed_size;
        rnc_output_ += stream.size();
        if (stream.fault() == Fault::NeedsKey) {
            return Find{offset, *format, find.packed_size, find.size, true};
        }
        return stream.good() ? std::optional{find} : std::nullopt;
    }

    // It ends by `end`.
    std::optional<Find> guess_at(std::size_t offset, std::size_t end, Evidence evidence) {
        for (std::size_t index = 0; index < guess_rules.size(); ++index) {
            const GuessRule& rule = guess_rules[index];
            // Only Kosinski's end mark is sure enough to look for it at every odd offset.
            const bool may_start = offset % 2 == 0 || rule.format == Format::Kosinski ||
                                   (evidence != Evidence::None && !rule.is_lax);
            s64& credit = credits_[index];
            credit = std::min(credit + credit_per_offset, most_credit);
            if (!may_start || credit < 0) {
                continue;
            }
            Stream stream{file_.first(end), offset, {room_.get(), largest_guess}, true};
            decode(stream, rule.format);
            credit -= static_cast<s64>(stream.taken() + stream.size());
            if (stream.good() && is_convincing(stream, rule, evidence)) {
                return Find{offset, rule.format, stream.taken(), stream.size()};
            }
        }
        return std::nullopt;
    }

private:
    // These keep the time in proportion to the file's size, whatever it holds. They count bytes.
    static constexpr std::size_t rnc_input_per_byte = 32;
    static constexpr std::size_t most_rnc_output = 256 << 20;
    static constexpr s64 credit_per_offset = 128;
    static constexpr s64 most_credit = 4 << 20;

    static bool is_convincing(const Stream& stream, const GuessRule& rule, Evidence evidence) {
        const bool is_sgdks = rule.format == Format::Aplib || rule.format == Format::Lz4w;
        if (evidence == Evidence::Resource && !is_sgdks) {
            evidence = Evidence::Pointer;
        }
        const std::size_t bytes_per_waste = evidence == Evidence::None ? 512 : 128;
        return stream.taken() >= rule.least_packed_size[static_cast<unsigned>(evidence)] &&
               stream.size() > stream.taken() &&
               (!rule.is_lax || stream.wastes() <= stream.taken() / bytes_per_waste);
    }

    std::span<const u8> file_;
    std::unique_ptr<u8[]> room_ = std::make_unique_for_overwrite<u8[]>(unpacked_limit);
    std::size_t rnc_input_ = 0;
    std::size_t rnc_output_ = 0;
    std::vector<s64> credits_ = std::vector<s64>(guess_rules.size(), most_credit);
};

}  // namespace

std::vector<Find> scan(std::span<const u8> file, const std::function<void(std::size_t)>& progress) {
    constexpr std::size_t bytes_between_reports = 4096;
    const std::vector<Evidence> evidence = gather_evidence(file);
    BlockFinder finder{file};
    const auto report = [&](std::size_t offset) {
        if (progress) {
            progress(offset);
        }
    };
    const auto next_rnc = [&](std::size_t from) -> std::optional<Find> {
        for (auto at = text_of(file).find("RNC", from); at != std::string_view::npos;
             at = text_of(file).find("RNC", at + 1)) {
            report(from);
            if (const auto find = finder.rnc_at(at)) {
                return find;
            }
        }
        return std::nullopt;
    };

    std::vector<Find> finds;
    std::optional<Find> rnc = next_rnc(0);
    std::size_t next_report = 0;
    for (std::size_t offset = 0; offset < file.size();) {
        if (offset >= next_report) {
            report(offset);
            next_report = offset + bytes_between_reports;
        }
        const std::size_t end = rnc ? rnc->offset : file.size();
        const auto find = offset == end ? rnc : finder.guess_at(offset, end, evidence[offset]);
        offset += find ? find->packed_size : 1;
        if (find) {
            finds.push_back(*find);
            rnc = find->is_guess() ? rnc : next_rnc(offset);
        }
    }
    return finds;
}

std::optional<Find> identify(std::span<const u8> file, std::size_t offset) {
    if (offset >= file.size()) {
        return std::nullopt;
    }
    BlockFinder finder{file};
    const auto rnc = finder.rnc_at(offset);
    return rnc ? rnc : finder.guess_at(offset, file.size(), Evidence::Resource);
}

}  // namespace scarab::packed
