/// Evaluates CSS's `cubic-bezier()`: returns y at x = `fraction` on the curve from (0, 0) to (1, 1) with these two
/// control points.
package func ease(_ fraction: Double, _ first: Point, _ second: Point) -> Double {
    guard fraction > 0, fraction < 1 else { return fraction > 0 ? 1 : 0 }
    if first.x == first.y, second.x == second.y { return fraction }
    func cubic(_ near: Double, _ far: Double, at time: Double) -> Double {
        let rest = 1 - time
        return 3 * rest * time * (rest * near + time * far) + time * time * time
    }
    // Newton's method, falling back on bisection whenever a step would leave the bracket.
    var low = 0.0
    var high = 1.0
    var time = fraction
    for _ in 0..<64 {
        let error = cubic(first.x, second.x, at: time) - fraction
        if abs(error) < 1e-13 { break }
        if error > 0 { high = time } else { low = time }
        let rest = 1 - time
        let slope = 3 * (rest * rest * first.x + 2 * rest * time * (second.x - first.x) + time * time * (1 - second.x))
        let step = time - error / slope
        time = step > low && step < high ? step : (low + high) / 2
    }
    return cubic(first.y, second.y, at: time)
}
