// Measures what can only be seen from inside the program. Its arguments are the benchmark's scenes.

import Glibc
import LaminaGraphics
import LaminaSystem

let paths: [String] = Array(CommandLine.arguments.dropFirst())
if paths.first == "seek" {
    try printSeeking(in: Array(paths.dropFirst()))
    exit(0)
}
if paths.first == "drag" {
    try printDragging(in: paths[1], frames: paths.last.flatMap { Int($0) } ?? 300)
    exit(0)
}
let folder: String = Files.folder(of: paths[0])

func typicalFrame(_ text: String, reuses: Bool = true) throws -> Double {
    median(Run(try loadScene(folder + "/probe.yaml", text: text), reuses: reuses).frames(61))
}

let feed: String = String(decoding: try Files.read(folder + "/feed.yaml", limit: 1 << 20), as: UTF8.self)
let spinner: String =
    "import: lamina/ios\n" + feed.split(separator: "scripts:")[0] + "  - {use: Spinner, x: 185, y: 400}"
let small: Double = try typicalFrame(spinner)
let cold: Double = try typicalFrame(spinner, reuses: false)
let spinning: Run = Run(try loadScene(folder + "/probe.yaml", text: spinner))
spinning.frames(2)
print(
    "A spinner on a still feed: \(small.formatted(decimals: 3)) ms, 1/\(Int(cold / small)) of a cold frame;",
    "it uploads 1/\(780 * 1688 / spinning.changedPixels) of the window")

for count in [2000, 10_000, 20_000] {
    let place = "'mod(index * 61.8 + time * 40, 390)', 'mod(index * 37.3 + time * 90, 844)'"
    let time = try typicalFrame(
        "{scale: 2, layers: [{repeat: \(count), frame: [\(place), 4, 4], radius: 2, fill: systemBlue}]}")
    print("\(count.grouped) moving dots: \(time.formatted(decimals: 2)) ms")
}

for key in ["blur", "backdropBlur"] {
    let times = try [10, 40].map { sigma in
        let photo = "image: photo.jpg, frame: [0, 0, 100%, 100%]"
        return try typicalFrame(
            "{scale: 2, layers: [{\(photo), \(key == "blur" ? "" : "}, {")\(key): \(sigma)}]}", reuses: false
        ).formatted(decimals: 2)
    }
    print("\(key) of the whole frame at σ 10 and σ 40: \(times[0]) and \(times[1]) ms")
}

let push: [Double] = {
    let text = String(decoding: (try? Files.read(folder + "/push.yaml", limit: 1 << 20)) ?? [], as: UTF8.self)
    let script = "scripts: {run: [{wait: 1ms}, {push: detail, transition: over}]}"
    return (try? Run(loadScene(folder + "/probe.yaml", text: text.split(separator: "scripts:")[0] + script)).frames(57))
        ?? [.nan]
}()
print(
    "A push: first frame \(push[0].formatted(decimals: 2)) ms, slowest \((push.max() ?? 0).formatted(decimals: 2)) ms,",
    "median \(median(push).formatted(decimals: 2)) ms")

let allocations: [String] = try paths.map { path in
    let run = Run(try loadScene(path))
    run.frames(600)
    let before = AllocationCounter.allocationCount
    run.frames(120)
    return "\(Files.name(of: path).dropLast(5)) \(AllocationCounter.allocationCount - before)"
}
print("Pixel buffers allocated in 120 steady frames:", allocations.joined(separator: ", "))

try printKernelRates(besideScene: folder + "/probe.yaml")
