import LaminaGraphics

extension Rect {
    init(_ x: Double, _ y: Double, _ width: Double, _ height: Double) {
        self.init(origin: Point(x, y), size: Size(width, height))
    }

    init(center: Point, size: Size) { self.init(origin: center - size / 2, size: size) }

    func inset(x: Double = 0, y: Double = 0) -> Rect { Rect(from: minimum + Point(x, y), to: maximum - Point(x, y)) }

    /// Removes a strip from the top and returns it.
    mutating func takeTop(_ height: Double) -> Rect {
        defer { minimum.y += height }
        return Rect(minimum.x, minimum.y, size.x, height)
    }

    mutating func takeBottom(_ height: Double) -> Rect {
        maximum.y -= height
        return Rect(minimum.x, maximum.y, size.x, height)
    }

    mutating func takeLeft(_ width: Double) -> Rect {
        defer { minimum.x += width }
        return Rect(minimum.x, minimum.y, width, size.y)
    }

    mutating func takeRight(_ width: Double) -> Rect {
        maximum.x -= width
        return Rect(maximum.x, minimum.y, width, size.y)
    }
}
