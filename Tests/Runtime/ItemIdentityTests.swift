import LaminaGraphics
import LaminaModel
import LaminaRuntime
import SceneTestSupport
import TestSupport
import Testing

/// These tests compare `item`, `index` and reordering with a plain array that gets the same operations.
struct ItemIdentityTests {
    private struct Item {
        let name: Int
        var isDone: Bool = false
        var marks: Int = 0
        var height: Int { 20 + name % 3 * 25 }
    }

    private static func spelled(_ items: [Item]) -> String {
        "["
            + items.map { "{name: \($0.name), done: \($0.isDone), marks: \($0.marks), h: \($0.height)}" }.joined(
                separator: ", ") + "]"
    }

    private static func items(of simulation: Simulation, at seconds: Double) -> [String] {
        (simulation.at(seconds)["state"]?["tasks"]?.items ?? []).map {
            "\(($0["name"]?.number ?? -1).formatted) \(($0["marks"]?.number ?? -1).formatted)"
        }
    }

    /// A tap moves its row first, marks it half a second later, and removes it after another half if it is done.
    @Test(arguments: 0..<60)
    func aHandlerKeepsToItsOwnItem(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let filters = random.chance(0.5)
        var model = (0..<6).map { Item(name: $0) }
        let first = Self.spelled(model)
        var pending: [(tick: Int, name: Int, removes: Bool)] = []
        var steps: [String] = []
        for tick in 0..<50 {
            for task in pending where task.tick == tick {
                guard let index = model.firstIndex(where: { $0.name == task.name }) else { continue }
                if task.removes { model.remove(at: index) } else { model[index].marks += 1 }
            }
            let shown = model.indices.filter { !filters || !model[$0].isDone }
            switch tick < 35 ? random.whole(0...5) : -1 {
            case 0 where !shown.isEmpty, 1 where !shown.isEmpty:
                let index = random.pick(shown)
                steps.append("{tap: 'row[\(index)]', hold: 0}")
                pending += [(tick + 5, model[index].name, false), (tick + 10, model[index].name, true)]
                model[index].isDone = true
                model.insert(model.remove(at: index), at: 0)
            case 2, 3:
                let index = random.whole(0...model.count)
                model.insert(Item(name: 100 + tick), at: index)
                steps.append(
                    "{insert: tasks, at: \(index), value: {name: \(100 + tick), done: false, marks: 0, h: 20}}")
            case 4 where !model.isEmpty:
                let (from, to) = (random.whole(0...model.count - 1), random.whole(0...model.count - 1))
                model.insert(model.remove(at: from), at: to)
                steps.append("{move: tasks, from: \(from), to: \(to)}")
            case 5 where !model.isEmpty:
                let index = random.whole(0...model.count - 1)
                model.remove(at: index)
                steps.append("{remove: tasks, at: \(index)}")
            default: break
            }
            steps.append("{wait: 100ms}")
        }
        let simulation = try simulate(
            """
            state: {tasks: \(first)}
            layers:
              - layout: column
                width: 100
                layers:
                  - id: row
                    repeat: tasks
                    \(random.pick(["key: ${item.name}", "z: 0"]))
                    \(filters ? "where: not item.done" : "")
                    height: 20
                    on:
                      tap:
                        - {move: tasks, from: index, to: 0}
                        - {set: {item.done: true}}
                        - {wait: 490ms}
                        - {set: {'\(random.pick(["item.marks", "tasks[index].marks"]))': item.marks + 1}}
                        - {wait: 500ms}
                        - {remove: tasks, at: index}
            scripts: {run: [\(steps.joined(separator: ", "))]}
            """)
        #expect(Self.items(of: simulation, at: 10) == model.map { "\($0.name) \($0.marks)" }, "seed \(seed)")
    }

    /// The finger goes to where the row would lie at a random index, in a list that changes while it is held.
    @Test(arguments: 0..<60)
    func aRowLandsWhereItIsDropped(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        var model = (0..<7).map { Item(name: $0) }.shuffled(using: &random)
        let first = Self.spelled(model)
        func top(_ index: Int) -> Int { model[..<index].reduce(0) { $0 + $1.height + 4 } }
        let lifted = random.whole(0...6)
        let start = top(lifted)
        let name = model[lifted].name
        var change = "{wait: 0}"
        if random.chance(0.4) {
            let (index, new) = (random.whole(0...7), Item(name: 50 + seed))
            model.insert(new, at: index)
            change = "{insert: tasks, at: \(index), value: \(Self.spelled([new]).dropFirst().dropLast())}"
        } else if case let index = random.whole(0...6), index != lifted {
            model.remove(at: index)
            change = "{remove: tasks, at: \(index)}"
        }
        let goal = random.whole(0...model.count - 1)
        model.insert(model.remove(at: try #require(model.firstIndex { $0.name == name })), at: goal)
        let simulation = try simulate(
            """
            state: {tasks: \(first)}
            layers:
              - layout: column
                width: 100
                gap: 4
                on: {after: {0.8s: \(change)}}
                layers: [{repeat: tasks, \(random.pick(["key: '${item.name}', ", ""]))reorder: true, height: item.h}]
            scripts:
              run:
                - drag: {from: [50, \(start + 10)], path: [[0.6s, 0, 0], [0.4s, 0, \(top(goal) - start)]], hold: 0.1s}
            """)
        #expect(Self.items(of: simulation, at: 3) == model.map { "\($0.name) 0" }, "seed \(seed)")
    }
}
