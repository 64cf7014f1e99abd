import LaminaInspection
import LaminaRuntime

extension [SharedLayer] {
    /// Groups the layers that are the ends of one shared-element transition. For a key that is an expression, only its
    /// initial value is known.
    func paired(by routes: [NavigationRoute]) -> [[SharedLayer]] {
        func canMeet(_ first: SharedLayer, _ second: SharedLayer) -> Bool {
            let screens = [first.source.screen, second.source.screen]
            return screens[0] == screens[1] || screens.contains(nil)
                || routes.contains { screens.contains($0.to) && ($0.from == nil || screens.contains($0.from)) }
        }
        let alike = connected(map { [$0] }) { first, second in
            first.key == second.key || (first.keyParts == second.keyParts && canMeet(first, second))
        }
        // An unmatched layer may receive its whole key at run time, as a screen's prop, so match those more loosely.
        let lone = connected(alike.filter { $0.count == 1 }) { first, second in
            first.source.screen != second.source.screen && canMeet(first, second)
                && (first.mayHave(key: second.key) || second.mayHave(key: first.key))
        }
        return alike.filter { $0.count > 1 } + lone
    }

    private func connected(_ groups: [[SharedLayer]], by areJoined: (SharedLayer, SharedLayer) -> Bool)
        -> [[SharedLayer]]
    {
        groups.reduce(into: []) { result, group in
            let index = result.firstIndex { others in
                others.contains { other in group.contains { areJoined(other, $0) } }
            }
            if let index { result[index] += group } else { result.append(group) }
        }
    }
}

extension SharedLayer {
    fileprivate func mayHave(key other: String) -> Bool {
        !isKeyFixed && other.hasPrefix(keyParts[0]) && other.hasSuffix(keyParts[keyParts.count - 1])
    }
}
