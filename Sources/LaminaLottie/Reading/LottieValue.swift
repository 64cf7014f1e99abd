import LaminaGraphics

/// A value in a Lottie file, read leniently: exporters use a number, a one-element array and a Boolean interchangeably.
/// A missing value, or one of the wrong type, reads as nil or empty.
package struct LottieValue: Sendable {
    private let json: JSON

    package init(_ json: JSON) { self.json = json }

    package static var nothing: LottieValue { LottieValue(.null) }

    package var exists: Bool { if case .null = json { false } else { true } }
    package var isMapping: Bool { if case .object = json { true } else { false } }
    package var isList: Bool { if case .list = json { true } else { false } }

    package subscript(key: String) -> LottieValue { LottieValue(json[key] ?? .null) }
    package subscript(index: Int) -> LottieValue {
        index < json.items.count ? LottieValue(json.items[index]) : .nothing
    }
    package var items: [LottieValue] { json.items.map { LottieValue($0) } }
    var membersByKey: [String: LottieValue] { json.members.reduce(into: [:]) { $0[$1.key] = LottieValue($1.value) } }

    package var text: String? { json.text }
    package var boolean: Bool? { if case .boolean(let truth) = json { truth } else { nil } }
    package var isTrue: Bool { boolean ?? ((number ?? 0) != 0) }
    /// The number, or an array's first number, clamped to a range that is safe to compute with.
    package var number: Double? { isList ? self[0].number : json.number?.clamped(-1e9, 1e9) }
    package var numbers: [Double] { isList ? items.map { $0.number ?? 0 } : number.map { [$0] } ?? [] }
    var integer: Int? { number.map { Int($0) } }
    var point: Point { Point(self[0].number ?? 0, self[1].number ?? 0) }
}
