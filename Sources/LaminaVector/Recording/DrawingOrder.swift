import LaminaGraphics

/// Puts sublayers whose order changes into the one fixed order that a file has. A layer that moves past others gets a
/// second slot, and shows in one slot at a time.
struct DrawingOrder {
    struct Slot {
        /// The layer's index among the recorded sublayers.
        let layer: Int32
        var spans: Spans = Spans()
        /// The index of the slot in front of this one.
        fileprivate var next: Int?
    }

    /// The number of idle slots that are searched for one that a returning layer can use again.
    private static let maxSearch: Int = 64

    /// A linked list, whose first entry is only its head.
    private var list: [Slot] = [Slot(layer: -1)]

    init(_ order: Signal<[Int32]>, during spans: Spans) {
        var previous: [Int] = []
        order.forEach(during: spans) { layers, range in
            previous = slots(for: layers, after: previous)
            for slot in previous { list[slot].spans.append(range) }
        }
    }

    /// The slots from back to front.
    var slots: [Slot] { sequence(first: list[0]) { $0.next.map { list[$0] } }.dropFirst().map { $0 } }

    private mutating func slots(for layers: [Int32], after previous: [Int]) -> [Int] {
        var positions: [Int32: Int] = [:]
        for (position, slot) in previous.enumerated() { positions[list[slot].layer] = position }
        let kept = Self.longestRisingSubsequence(of: layers.map { positions[$0] })
        let keptSlots = Set(kept.compactMap { $0.map { previous[$0] } })
        var result: [Int] = []
        for (layer, position) in zip(layers, kept) {
            result.append(position.map { previous[$0] } ?? slot(for: layer, after: result.last ?? 0, before: keptSlots))
        }
        return result
    }

    /// Returns a slot for a layer that lies in front of `behind` and behind the next of the slots that are in use.
    private mutating func slot(for layer: Int32, after behind: Int, before used: Set<Int>) -> Int {
        var candidate = list[behind].next
        for _ in 0..<Self.maxSearch {
            guard let index = candidate, !used.contains(index) else { break }
            if list[index].layer == layer { return index }
            candidate = list[index].next
        }
        list.append(Slot(layer: layer, next: list[behind].next))
        list[behind].next = list.count - 1
        return list.count - 1
    }

    /// Returns the numbers with nil in place of those that are not in their longest rising subsequence.
    private static func longestRisingSubsequence(of numbers: [Int?]) -> [Int?] {
        var ends: [(index: Int, number: Int)] = []
        var predecessors = [Int?](repeating: nil, count: numbers.count)
        for (index, number) in numbers.enumerated() {
            guard let number else { continue }
            let length = ends.partitionIndex { $0.number > number }
            predecessors[index] = length > 0 ? ends[length - 1].index : nil
            if length == ends.count { ends.append((index, number)) } else { ends[length] = (index, number) }
        }
        var result = [Int?](repeating: nil, count: numbers.count)
        var cursor = ends.last?.index
        while let index = cursor {
            result[index] = numbers[index]
            cursor = predecessors[index]
        }
        return result
    }
}
