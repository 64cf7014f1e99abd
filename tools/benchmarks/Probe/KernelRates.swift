import LaminaCompositor
import LaminaGraphics
import LaminaKernels
import LaminaRuntime

/// This times each kernel over a whole Retina frame, clearing included, in billions of pixels per second.
func printKernelRates(besideScene path: String) throws {
    let width = 780
    let height = 1688
    func rate(_ body: () -> Void) -> String {
        (Double(width * height) / 1e6 / ((0..<9).map { _ in milliseconds(body) }.min() ?? 1)).formatted(decimals: 2)
    }
    func row(_ name: String, _ measure: (InstructionSet) -> String) {
        print(
            name + String(repeating: " ", count: 24 - name.count)
                + InstructionSet.available.map(measure).joined(separator: "\t"))
    }
    let source = Bitmap(width: width + 14, height: height)
    let target = Bitmap(width: width, height: height)
    print("\nBillions of pixels a second")
    row("kernel") { $0.rawValue }
    row("memory copy") { _ in rate { target.copy(target.bounds, from: source) } }
    let layers: KeyValuePairs<String, String> = [
        "opaque fill": "fill: red", "blended fill": "fill: '#f008'",
        "rotated box": "fill: '#f008', radius: 30, rotate: 10, scale: 1.1",
        "linear gradient": "fill: {colors: [red, blue], from: [0, 0], to: [1, 1]}",
        "radial gradient": "fill: {type: radial, colors: [red, clear]}",
        "conic gradient": "fill: {type: conic, colors: [red, blue]}",
        "upright image": "image: photo.jpg, frame: [0, 0, 100%, 100%]",
        "rotated image": "image: photo.jpg, frame: [0, 0, 100%, 100%], rotate: 10, scale: 1.5",
        "shadow": "frame: [center, center, 10, 10], fill: red, shadow: {radius: 200, color: black}",
        "path": "path: M-50 400Q200 -900 440 400T-50 400, fill: '#f008'",
        "group opacity": "opacity: 0.5, fill: red, dim: 0.1",
        "blend mode": "fill: red, blend: overlay",
        "glyphs":
            "text: '\(String(repeating: "The quick brown fox jumps over the lazy dog. ", count: 44))', width: 100%",
    ]
    for (name, keys) in layers {
        let stage = Simulation(try loadScene(path, text: "{scale: 2, layers: [{\(keys)}]}"))
        row(name) { set in
            let compositor = Compositor(options: Compositor.Options(threads: 1, reuses: false, instructionSet: set))
            return rate { compositor.draw(stage.renderScene()) }
        }
    }
    let half = Bitmap(width: width / 2, height: height / 2)
    let weights = [UInt16](repeating: 17, count: 14) + [18]
    row("downsample by half") { set in rate { set.kernels.halve(target, into: half) } }
    row("convolve, 15 taps") { set in
        rate { set.kernels.convolve(ByteRows(source), into: ByteRows(target), step: 4, weights: weights) }
    }
}
