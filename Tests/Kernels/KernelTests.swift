import Foundation
import LaminaCompositor
import LaminaGraphics
import LaminaKernels
import SceneTestSupport
import TestSupport
import Testing

/// These tests compare each kernel, in each build, with a plain model in floating point.
struct KernelTests {
    private func draw(_ layers: String, on background: String = "clear", _ kernels: InstructionSet) throws -> Bitmap {
        try picture("{size: [101, 70], background: \(background), layers: [\(layers)]}", kernels: kernels)
    }

    /// Returns black with the pixel's coverage as its alpha, which is estimated by supersampling.
    private func sampled(at center: Point, _ isInside: (Point) -> Bool) -> SIMD4<Double> {
        func isHit(_ sample: Int) -> Bool {
            isInside(Point(center.x + (Double(sample % 16) - 7.5) / 16, center.y + (Double(sample / 16) - 7.5) / 16))
        }
        // Most pixels lie far from any edge, as the samples around their rim show.
        let rim = [0, 7, 15, 112, 127, 240, 247, 255].count(where: isHit)
        let hits = rim % 8 == 0 ? rim * 32 : (0..<256).count(where: isHit)
        return SIMD4(0, 0, 0, Double(hits) / 256 * 255)
    }

    /// Returns the Gaussian blur of an interval along one axis.
    private func blurred(_ position: Double, from start: Double, to end: Double, sigma: Double) -> Double {
        (erf((position - start) / sigma / 2.0.squareRoot()) - erf((position - end) / sigma / 2.0.squareRoot())) / 2
    }

    private func noise(width: Int, height: Int, seed: Int) -> Bitmap {
        var random = SeededGenerator(seed: seed)
        let bitmap = Bitmap(width: width, height: height)
        for y in 0..<height {
            for x in 0..<width { bitmap[x, y] = UInt32(truncatingIfNeeded: random.next()).premultiplied }
        }
        return bitmap
    }

    @Test(arguments: InstructionSet.available)
    func anUprightBoxCoversItsExactArea(kernels: InstructionSet) throws {
        let bitmap = try draw(
            "{frame: [3.25, 4.5, 80.5, 30.3], fill: '#ff000080'}, {frame: [5, 50.4, 90, 0.3], fill: '#ff000080'}",
            on: "blue", kernels)
        let error = bitmap.worstError { center in
            let boxes = [
                Rect(origin: Point(3.25, 4.5), size: Size(80.5, 30.3)),
                Rect(origin: Point(5, 50.4), size: Size(90, 0.3)),
            ]
            let parts = boxes.map { $0.intersection(Rect(origin: center - 0.5, size: .one)) }.filter { !$0.isEmpty }
            let alpha = parts.reduce(0) { $0 + $1.size.x * $1.size.y } * 128
            return SIMD4(alpha, 0, 255 - alpha, 255)
        }
        #expect(error <= 1)
    }

    @Test(arguments: InstructionSet.available, ["12", "[0, 20, 4, 12]"])
    func aTurnedRoundedBoxAndItsBorderMatchSampling(kernels: InstructionSet, radius: String) throws {
        let radii = radius == "12" ? SIMD4<Double>(repeating: 12) : SIMD4(0, 20, 4, 12)
        let box = RoundedBox(size: Size(60, 44), radii: radii)
        let toBox =
            (Transform(translation: Point(50, 35)) * Transform(scale: Size(1.2, 1), degrees: 17)
            * Transform(translation: Point(-30, -22))).inverse
        let shape = "frame: [20, 13, 60, 44], radius: \(radius), rotate: 17, scaleX: 1.2"
        #expect(
            try draw("{\(shape), fill: black}", kernels).worstError {
                sampled(at: $0) { box.contains(toBox.apply(to: $0)) }
            } <= 16)
        let ring = try draw("{\(shape), border: {width: 5}}", kernels)
        #expect(
            ring.worstError {
                sampled(at: $0) {
                    box.contains(toBox.apply(to: $0)) && !box.inset(by: 5).contains(toBox.apply(to: $0) - 5)
                }
            } <= 16)
    }

    @Test(arguments: InstructionSet.available)
    func aContinuousCornerFollowsItsCubics(kernels: InstructionSet) throws {
        let corner = [
            1.08849323, 0, 0.86840689, 0, 0.63149399, 0.074911, 0.37282392, 0.16905899, 0.16905899, 0.37282392,
            0.074911, 0.63149399, 0, 0.86840689, 0, 1.08849323, 0, 1.52866483,
        ]
        let path = "M200 0H\(1.52866483 * 40)C\(corner.map { String($0 * 40) }.joined(separator: " "))V200H200Z"
        let model = try draw("{frame: [2, 2, 200, 200], path: '\(path)', fill: black}", kernels)
        let bitmap = try draw("{frame: [2, 2, 200, 200], radius: 40, corners: continuous, fill: black}", kernels)
        #expect(bitmap.worstError { model.color(Int($0.x), Int($0.y)) } <= 28)
    }

    @Test(arguments: InstructionSet.available, ["nonzero", "evenodd"])
    func aPathCoversItsExactArea(kernels: InstructionSet, rule: String) throws {
        let bitmap = try draw(
            "{path: 'M-20 5L120 20L30 90ZM30 25H50.5V40.25H30Z', fill: black, fillRule: \(rule)}", kernels)
        let corners = [Point(-20, 5), Point(120, 20), Point(30, 90)]
        let error = bitmap.worstError { center in
            sampled(at: center) { point in
                let isInHole = rule == "evenodd" && Rect(from: Point(30, 25), to: Point(50.5, 40.25)).contains(point)
                return !isInHole
                    && (0..<3).allSatisfy { (corners[($0 + 1) % 3] - corners[$0]).cross(point - corners[$0]) >= 0 }
            }
        }
        #expect(error <= 4)
    }

    @Test(arguments: InstructionSet.available, ["down", "across", "slanted", "radial", "conic"])
    func gradientsFollowTheirFormulas(kernels: InstructionSet, kind: String) throws {
        let keys =
            ["down": "type: linear", "across": "from: [0, 0], to: [1, 0]", "slanted": "from: [0, 0], to: [1, 1]"][kind]
            ?? "type: \(kind)"
        let bitmap = try draw("{fill: {colors: [red, '#00ff0080', red], stops: [0, 0.4, 1], \(keys)}}", kernels)
        let error = bitmap.worstError { center in
            let unit = center / Size(101, 70)
            let turns = atan2(unit.x - 0.5, 0.5 - unit.y) / (2 * .pi)
            let positions = [
                "down": unit.y, "across": unit.x, "slanted": unit.sum() / 2, "radial": min((unit - 0.5).length * 2, 1),
                "conic": turns - turns.rounded(.down),
            ]
            let position = positions[kind] ?? 0
            let fraction = position < 0.4 ? position / 0.4 : (1 - position) / 0.6
            return SIMD4(255, 0, 0, 255) * (1 - fraction) + SIMD4(0, 128, 0, 128) * fraction
        }
        #expect(error <= 1.5)
    }

    @Test(arguments: InstructionSet.available, [(2.0, 0.0), (5, 30), (12, 0), (14, 30)])
    func shadowsAndBlursAreGaussian(kernels: InstructionSet, look: (sigma: Double, degrees: Double)) throws {
        let toBox = (Transform(translation: Point(50, 35)) * Transform(scale: .one, degrees: look.degrees)).inverse
        func alpha(_ center: Point, shift: Double = 0) -> Double {
            let point = toBox.apply(to: center)
            return 255 * blurred(point.x - shift, from: -25, to: 25, sigma: look.sigma)
                * blurred(point.y, from: -15, to: 15, sigma: look.sigma)
        }
        let box = "frame: [25, 20, 50, 30], rotate: \(look.degrees)"
        #expect(
            try draw("{\(box), fill: black, blur: \(look.sigma)}", kernels).worstError { SIMD4(0, 0, 0, alpha($0)) }
                <= 5)
        // Black casts a red shadow, so red shows where the box does not cover it.
        let cover = try draw("{\(box), fill: black}", kernels)
        func covered(_ center: Point) -> Double { cover.color(Int(center.x), Int(center.y)).w / 255 }
        for caster in ["fill: black", "layers: [{fill: black}]"] {
            let bitmap = try draw(
                "{\(box), \(caster), shadow: {color: red, radius: \(look.sigma), offset: [6, 0]}}", on: "black", kernels
            )
            #expect(bitmap.worstError { SIMD4(alpha($0, shift: 6) * (1 - covered($0)), 0, 0, 255) } <= 5)
        }
        let faint = try draw(
            "{\(box), fill: black, shadow: {color: '#f002', radius: \(look.sigma), offset: [6, 0]}}", on: "black",
            kernels)
        #expect(faint.worstError { SIMD4(alpha($0, shift: 6) * (1 - covered($0)) * 34 / 255, 0, 0, 255) } <= 2)
        let inner = try draw("{\(box), innerShadow: {color: black, radius: \(look.sigma), offset: [6, 0]}}", kernels)
        #expect(inner.worstError { SIMD4(0, 0, 0, (255 - alpha($0, shift: 6)) * covered($0)) } <= 5)
    }

    /// The hole lies so far to the right that its blur does not reach the box's left half.
    @Test(arguments: InstructionSet.available)
    func anInnerShadowIsSolidFarFromItsHole(kernels: InstructionSet) throws {
        let bitmap = try draw(
            "{frame: [0, 0, 101, 70], innerShadow: {color: black, radius: 14, offset: [90, 0]}}", kernels)
        let error = bitmap.worstError { center in
            let hole = blurred(center.x, from: 90, to: 191, sigma: 14) * blurred(center.y, from: 0, to: 70, sigma: 14)
            return SIMD4(0, 0, 0, 255 * (1 - hole))
        }
        #expect(error <= 5)
    }

    @Test(arguments: InstructionSet.available, [(1.0, 0.0), (3.3, 0), (2, 25)])
    func imagesAreSampledBilinearly(kernels: InstructionSet, look: (scale: Double, degrees: Double)) throws {
        let source = noise(width: 200, height: 200, seed: 3)
        let layer = Layer()
        layer.box = RoundedBox(size: source.size)
        layer.content = .image(
            ImageContent(
                picture: Picture(source: .pixels(source), size: source.size, isOpaque: false), fit: .stretch, tint: nil)
        )
        layer.transform =
            Transform(scale: Size(repeating: look.scale), degrees: look.degrees)
            * Transform(translation: Point(-50.3, -60.7))
        layer.commit()
        let compositor = Compositor(options: Compositor.Options(instructionSet: kernels))
        compositor.draw(RenderScene(root: layer, background: .zero, transform: .identity, width: 101, height: 70))
        let error = compositor.bitmap.worstError { center in
            let texel = layer.transform.inverse.apply(to: center) - 0.5
            let x = Int(texel.x)
            let y = Int(texel.y)
            let fraction = texel - texel.rounded(.down)
            func row(_ y: Int) -> SIMD4<Double> {
                source.color(x, y) * (1 - fraction.x) + source.color(x + 1, y) * fraction.x
            }
            return row(y) * (1 - fraction.y) + row(y + 1) * fraction.y
        }
        #expect(error <= 2)
    }

    /// The expected colours follow the formulas of the W3C's Compositing and Blending, for a source that is half there.
    @Test(arguments: InstructionSet.available, ["normal", "multiply", "screen", "overlay", "plus"])
    func blendModesFollowTheirFormulas(kernels: InstructionSet, mode: String) throws {
        let top = SIMD4(0.8, 0.2, 0.6, 1)
        let bottom = SIMD4(0.2, 0.6, 0.8, 1)
        let bitmap = try draw("{fill: '#cc3399', opacity: 0.5, blend: \(mode)}", on: "'#3399cc'", kernels)
        let product = top * bottom
        let screen = top + bottom - top * bottom
        let overlay = (2 * product).replacing(with: 2 * screen - 1, where: bottom .> 0.5)
        let blended = ["normal": top, "multiply": product, "screen": screen, "overlay": overlay][mode]
        let expected = blended.map { ($0 + bottom) / 2 } ?? pointwiseMin(bottom + top / 2, .one)
        #expect(bitmap.worstError { _ in expected * 255 } <= 1.5)
    }

    @Test(arguments: InstructionSet.available)
    func saturationTurnsColoursGrey(kernels: InstructionSet) throws {
        let grey = SIMD4(SIMD3(repeating: 0.213 * 255), 255)
        #expect(try draw("{fill: red, saturation: 0}", kernels).worstError { _ in grey } <= 1)
        #expect(try draw("{backdropSaturation: 0}", on: "red", kernels).worstError { _ in grey } <= 1)
    }

    @Test(arguments: InstructionSet.available)
    func aGroupIsMaskedClippedAndFadedAsOne(kernels: InstructionSet) throws {
        let mask = "{fill: {colors: [clear, black], from: [0, 0], to: [1, 0]}}"
        let bitmap = try draw(
            "{height: 40.5, clip: true, opacity: 0.6, mask: \(mask), layers: [{height: 99, fill: lime}, {height: 99, fill: red}]}",
            kernels)
        let error = bitmap.worstError { center in
            // The mask ends where the clip does, so their half-covered row is cut twice.
            let row = (41 - center.y).clamped(0, 1)
            return SIMD4(255, 0, 0, 255) * (0.6 * center.x / 101 * row * row)
        }
        #expect(error <= 2)
    }

    @Test(arguments: InstructionSet.available)
    func halvingAndConvolvingAreExact(kernels: InstructionSet) {
        let source = noise(width: 75, height: 9, seed: 1)
        let half = Bitmap(width: 37, height: 4)
        let filtered = Bitmap(width: 73, height: 9)
        let alpha = AlphaMap(width: 75, height: 9)
        kernels.kernels.halve(source, into: half)
        let meanError = half.worstError { center in
            let x = Int(center.x) * 2
            let y = Int(center.y) * 2
            return (source.color(x, y) + source.color(x + 1, y) + source.color(x, y + 1) + source.color(x + 1, y + 1))
                / 4
        }
        #expect(meanError <= 0.5)
        let weights: [UInt16] = [30, 200, 26]
        kernels.kernels.convolve(ByteRows(source), into: ByteRows(filtered), step: 4, weights: weights)
        #expect(
            filtered.worstError { center in
                (0..<3).reduce(.zero) {
                    $0 + source.color(Int(center.x) + $1, Int(center.y)) * Double(weights[$1]) / 256
                }
            } <= 0.5)
        kernels.kernels.copyAlpha(of: source, into: alpha)
        #expect(alpha.elements == source.elements.map { UInt8($0 >> 24) })
    }

    /// This compares a cached glyph, upright and rotated, with the same glyph drawn as a path eight times as large.
    @Test(arguments: InstructionSet.available, [0, 20])
    func glyphsCoverTheirOutlines(kernels: InstructionSet, degrees: Int) throws {
        let layers =
            "background: clear, size: [101, 70], layers: [{text: Rag, x: 20.3, y: 14.6, rotate: \(degrees), font: {size: 30}}]"
        let large = try picture("{scale: 8, \(layers)}")
        let error = try picture("{\(layers)}", kernels: kernels).worstError { center in
            (0..<64).reduce(.zero) { $0 + large.color(Int(center.x) * 8 + $1 % 8, Int(center.y) * 8 + $1 / 8) } / 64
        }
        #expect(error <= 24)
    }
}
