extension Array {
    /// Returns the first index for which `isPast` is true, or `count`, by binary search. `isPast` must stay true from
    /// there to the end.
    package func partitionIndex(where isPast: (Element) -> Bool) -> Int {
        var low = 0
        var high = count
        while low < high {
            let middle = (low + high) / 2
            if isPast(self[middle]) { high = middle } else { low = middle + 1 }
        }
        return low
    }
}
