// Where the compiler says that a variable is, as nodes of an expression.
#include <algorithm>

#include "debugger/expressions/c_objects.hpp"
#include "machine/registers.hpp"

namespace scarab::debugger {

namespace {

struct StepMeaning {
    FormulaStep::Kind step;
    TreeNode::Kind node;
    bool is_signed = false;
};

constexpr auto step_meanings = [] {
    using Step = FormulaStep::Kind;
    using Node = TreeNode::Kind;
    return std::to_array<StepMeaning>({
        {Step::Add, Node::Add},
        {Step::Subtract, Node::Subtract},
        {Step::Multiply, Node::Multiply},
        {Step::Divide, Node::Divide, true},
        {Step::Remainder, Node::Remainder},
        {Step::And, Node::BitAnd},
        {Step::Or, Node::BitOr},
        {Step::Xor, Node::BitXor},
        {Step::ShiftLeft, Node::ShiftLeft},
        {Step::ShiftRight, Node::ShiftRight},
        {Step::ShiftRightSigned, Node::ShiftRight, true},
        {Step::Equal, Node::Equal},
        {Step::NotEqual, Node::NotEqual},
        {Step::Less, Node::Less, true},
        {Step::LessOrEqual, Node::LessOrEqual, true},
        {Step::Greater, Node::Greater, true},
        {Step::GreaterOrEqual, Node::GreaterOrEqual, true},
    });
}();

// Unoptimised code gives one place for a whole function, though its prologue has to fill that.
bool awaits_prologue(const CVariable& variable, const CFunction* function, u32 pc) {
    if (function == nullptr || !function->prologue.holds(pc) || variable.places.size() != 1 ||
        !variable.places[0].code.holds(0) || variable.places[0].pieces.empty()) {
        return false;
    }
    const VariablePiece& piece = variable.places[0].pieces[0];
    const bool is_argument = piece.formula.size() == 3 &&
                             piece.formula[0].kind == FormulaStep::Kind::FrameBase &&
                             piece.formula[1].number >= 0;
    return piece.kind != VariablePiece::Kind::Value && !is_argument;
}

}  // namespace

CObject CObjects::variable(FoundVariable found) {
    const CVariable& variable = *found.variable;
    const u32 pc = found.frame != nullptr ? found.frame->pc : 0;
    CObject object{variable.type, variable.name};
    object.is_early = awaits_prologue(variable, info_->function_at(pc), pc);
    u32 left = variable.type->size;
    for (const VariablePiece& piece : pieces_at(variable.places, pc)) {
        if (object.is_early || (left == 0 && !object.pieces.empty())) {
            break;
        }
        const u32 size = piece.size == 0 ? left : std::min(piece.size, left);
        add_pieces(object, piece, size, found.frame);
        left -= size;
    }
    if (left != 0 || object.pieces.empty()) {
        object.pieces.push_back({.size = left});
    }
    return object;
}

void CObjects::add_pieces(CObject& object, const VariablePiece& piece, u32 size,
                          const CFrame* frame) {
    using Kind = VariablePiece::Kind;
    if (piece.kind != Kind::Register) {
        const auto term = worked_out(piece.formula, frame);
        const bool is_known = term && (piece.kind == Kind::Memory || size <= 8);
        object.pieces.push_back(
            {is_known ? piece.kind : Kind::Missing, size, term.value_or(Term{})});
        return;
    }
    if (frame == nullptr || size == 0 || size > 4) {
        object.pieces.push_back({.size = size});
        return;
    }
    const CObject whole{
        .pieces = {in_register(static_cast<unsigned>(piece.formula[0].number), *frame)}};
    object.pieces.push_back(part(whole, 4 - size, size).pieces[0]);
}

CObject::Piece CObjects::in_register(unsigned number, const CFrame& frame) {
    using Slot = CFrame::Slot::Kind;
    using Kind = CObject::Piece::Kind;
    const CFrame::Slot slot = frame.registers[number];
    const Register& which = registers_of(Processor::M68k)[number];
    Term known = builder_.number(slot.number);
    known.fixed = false;
    switch (slot.kind) {
        case Slot::InPlace: return {Kind::Register, 4, builder_.in_register(which), &which};
        case Slot::Saved: return {Kind::Memory, 4, known};
        case Slot::Known: return {Kind::Value, 4, known};
        default: return {.size = 4};
    }
}

std::optional<Term> CObjects::register_value(unsigned number, const CFrame& frame) {
    const CObject::Piece piece = in_register(number, frame);
    return piece.kind != CObject::Piece::Kind::Missing ? std::optional{piece_content(piece)}
                                                       : std::nullopt;
}

std::optional<Term> CObjects::frame_value(const FormulaStep& step, const CFrame& frame) {
    if (step.kind == FormulaStep::Kind::Register) {
        return register_value(static_cast<unsigned>(step.number), frame);
    }
    if (step.kind == FormulaStep::Kind::FrameBase) {
        const CFunction* function = info_->function_at(frame.pc);
        if (function == nullptr || in_frame_base_) {
            return std::nullopt;
        }
        const auto pieces = pieces_at(function->frame_base, frame.pc);
        in_frame_base_ = true;
        const auto base = pieces.empty() ? std::nullopt : worked_out(pieces[0].formula, &frame);
        in_frame_base_ = false;
        return base;
    }
    if (frame.caller_stack) {
        Term known = builder_.number(*frame.caller_stack);
        known.fixed = false;
        return known;
    }
    const auto rules = info_->frame_rules_at(frame.pc);
    const auto base = rules ? register_value(rules->base_register, frame) : std::nullopt;
    return base ? std::optional{plus(*base, rules->offset)} : std::nullopt;
}

std::optional<Term> CObjects::worked_out(const Formula& formula, const CFrame* frame) {
    using Step = FormulaStep::Kind;
    std::vector<Term> stack;
    for (const FormulaStep& step : formula) {
        if (step.kind == Step::Number) {
            stack.push_back(builder_.number(step.number));
        } else if (step.kind < Step::Read) {
            const auto value = frame != nullptr ? frame_value(step, *frame) : std::nullopt;
            if (!value) {
                return std::nullopt;
            }
            stack.push_back(*value);
        } else if (step.kind == Step::Read) {
            stack.back() = builder_.memory(stack.back(), Space::M68k,
                                           {static_cast<unsigned>(step.number) * 8});
        } else {
            const StepMeaning meaning =
                *std::ranges::find(step_meanings, step.kind, &StepMeaning::step);
            const SizeSuffix operand{32, meaning.is_signed};
            const Term right = builder_.resized(stack.back(), operand);
            stack.pop_back();
            stack.back() = builder_.resized(
                builder_.binary(meaning.node, builder_.resized(stack.back(), operand), right),
                {32});
        }
    }
    return stack.empty() ? std::nullopt : std::optional{stack.back()};
}

}  // namespace scarab::debugger
