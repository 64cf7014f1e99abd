import LaminaCompositor
import LaminaGraphics
import TestSupport
import Testing

/// These tests cover scenes of very many small boxes.
struct SmallBoxTests {
    private func scene(of children: [Layer], scale: Double = 1) -> RenderScene {
        let root = Layer()
        root.children = children
        for child in children { child.commit() }
        root.commit()
        return RenderScene(
            root: root, background: .one, transform: Transform(scale: Size(repeating: scale)), width: 256, height: 128)
    }

    private func randomBoxes(count: Int, seed: Int) -> [Layer] {
        var generator = SeededGenerator(seed: seed)
        func random(_ range: ClosedRange<Double>) -> Double { Double.random(in: range, using: &generator) }
        return (0..<count).map { index in
            let layer = Layer()
            layer.box = RoundedBox(size: Size(random(0.5...24), random(0.5...24)), radii: .one * random(0.1...8))
            layer.transform = Transform(scale: Size(repeating: random(0.5...1.5)), degrees: Double(index % 3) * 25)
            layer.transform.origin = Point(random(-20...270), random(-20...140))
            layer.fill = .color(PremultipliedColor(random(0...1), random(0...1), random(0...1), 1) * random(0...1))
            layer.opacity = random(0.2...1)
            return layer
        }
    }

    @Test(arguments: InstructionSet.available, [1, 1.7])
    func theFastPathGivesTheGeneralPathsPixels(kernels: InstructionSet, scale: Double) {
        let boxes = randomBoxes(count: 600, seed: 1)
        func pixels() -> [UInt32] {
            let compositor = Compositor(options: Compositor.Options(instructionSet: kernels))
            compositor.draw(scene(of: boxes, scale: scale))
            return compositor.bitmap.elements
        }
        let fast = pixels()
        // This changes nothing in a layer without children, but rules out the fast path.
        for box in boxes { box.isScattered = true }
        #expect(boxes.allSatisfy { $0.mayHaveEffects })
        #expect(fast == pixels())
    }

    @Test func aFewChangesAmongManyBoxesDamageLittle() {
        var boxes = randomBoxes(count: 2000, seed: 2)
        let compositor = Compositor()
        compositor.draw(scene(of: boxes))
        boxes.removeFirst()
        boxes.append(contentsOf: randomBoxes(count: 2, seed: 3))
        let damage = compositor.draw(scene(of: boxes))
        #expect(damage.reduce(0) { $0 + $1.width * $1.height } < 256 * 128 / 2)
        let fresh = Compositor()
        fresh.draw(scene(of: boxes))
        #expect(compositor.bitmap.elements == fresh.bitmap.elements)
    }

    @Test func aLayerAllocatesEffectsOnlyWhenOneIsSet() {
        let layer = Layer()
        layer.box = RoundedBox(size: Size(10, 10), radii: .one)
        (layer.blur, layer.border, layer.shadows, layer.filter, layer.mask) = (0, nil, [], ColorFilter(), nil)
        #expect(!layer.mayHaveEffects)
        layer.box = RoundedBox(size: Size(10, 10), radii: SIMD4(1, 2, 3, 4))
        #expect(layer.box.radii == SIMD4(1, 2, 3, 4))
        layer.box = RoundedBox(size: Size(10, 10), radii: .one)
        #expect(layer.box.radii == .one)
    }

    @Test func changingACopyLeavesItsSourceAlone() {
        let source = Layer()
        source.box = RoundedBox(size: Size(10, 10))
        source.fill = .color(.one)
        source.blur = 1
        source.commit()
        let copy = Layer()
        copy.assign(from: source)
        copy.blur = 2
        copy.commit()
        #expect(source.blur == 1)
        #expect(source.extent == Rect(size: Size(10, 10)).grown(by: 3))
        #expect(copy.extent == Rect(size: Size(10, 10)).grown(by: 6))
    }
}
