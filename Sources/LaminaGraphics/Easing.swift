/// The height at `fraction` of a cubic Bézier curve from (0, 0) to (1, 1) with these two control points.
package func ease(_ fraction: Double, _ first: Point, _ second: Point) -> Double {
    guard fraction > 0, fraction < 1 else { return fraction > 0 ? 1 : 0 }
    if first.x == first.y, second.x == second.y { return fraction }
    func cubic(_ near: Double, _ far: Double, at time: Double) -> Double {
        let rest = 1 - time
        return 3 * rest * time * (rest * near + time * far) + time * time * time
    }
    // Newton's method, kept inside a bracket that halves whenever a step would leave it.
    var low = 0.0
    var high = 1.0
    var time = fraction
    for _ in 0..<64 {
        let miss = cubic(first.x, second.x, at: time) - fraction
        if abs(miss) < 1e-13 { break }
        if miss > 0 { high = time } else { low = time }
        let rest = 1 - time
        let slope = 3 * (rest * rest * first.x + 2 * rest * time * (second.x - first.x) + time * time * (1 - second.x))
        let step = time - miss / slope
        time = step > low && step < high ? step : (low + high) / 2
    }
    return cubic(first.y, second.y, at: time)
}
