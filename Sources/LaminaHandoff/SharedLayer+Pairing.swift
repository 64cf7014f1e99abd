import LaminaRuntime

extension [SharedLayer] {
    /// Groups the layers between which an element flies. A key that is a formula has only its first value at hand.
    func paired(by routes: [Route]) -> [[SharedLayer]] {
        func canMeet(_ first: SharedLayer, _ second: SharedLayer) -> Bool {
            let screens = [first.place.screen, second.place.screen]
            return screens[0] == screens[1] || screens.contains(nil)
                || routes.contains { screens.contains($0.to) && ($0.from == nil || screens.contains($0.from)) }
        }
        let alike = connected(map { [$0] }) { first, second in
            first.key == second.key || (first.keyParts == second.keyParts && canMeet(first, second))
        }
        // What is left alone may get its key whole, as a screen's prop.
        let lone = connected(alike.filter { $0.count == 1 }) { first, second in
            first.place.screen != second.place.screen && canMeet(first, second)
                && (first.mayHave(key: second.key) || second.mayHave(key: first.key))
        }
        return alike.filter { $0.count > 1 } + lone
    }

    private func connected(_ groups: [[SharedLayer]], by areJoined: (SharedLayer, SharedLayer) -> Bool)
        -> [[SharedLayer]]
    {
        groups.reduce(into: []) { result, group in
            let place = result.firstIndex { others in
                others.contains { other in group.contains { areJoined(other, $0) } }
            }
            if let place { result[place] += group } else { result.append(group) }
        }
    }
}

extension SharedLayer {
    fileprivate func mayHave(key other: String) -> Bool {
        !isKeyFixed && other.hasPrefix(keyParts[0]) && other.hasSuffix(keyParts[keyParts.count - 1])
    }
}
