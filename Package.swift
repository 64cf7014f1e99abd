// swift-tools-version: 6.2
import PackageDescription

/// Lets other modules inline this one's small functions, which a frame calls many thousand times.
let inlinable: [SwiftSetting] = [.unsafeFlags(["-enable-cmo-everything"], .when(configuration: .release))]
/// Lets other modules specialise this one's generic code, and inline what the compiler finds small.
let crossModule: [SwiftSetting] = [.unsafeFlags(["-cross-module-optimization"], .when(configuration: .release))]
let hot: [SwiftSetting] = [.unsafeFlags(["-enforce-exclusivity=unchecked"], .when(configuration: .release))]
/// For code that no frame waits for, which builds a quarter sooner this way.
let cold: [SwiftSetting] = [.unsafeFlags(["-Osize"], .when(configuration: .release))]
let unoptimised: [SwiftSetting] = [.unsafeFlags(["-Onone"])]
let kernel: [SwiftSetting] = hot + [.unsafeFlags(["-Ounchecked"], .when(configuration: .release))]
let templates: [Resource] = ["card", "navigation", "list", "loader", "launch"].map {
    .embedInCode("Templates/\($0).yaml")
}
let helpTexts: [Resource] = [.embedInCode("Help/guide.md"), .embedInCode("Help/examples.yaml")]
let isForFuzzing: Bool = Context.environment["LAMINA_FUZZ"] != nil
let staticRuntime: [LinkerSetting] = [
    .unsafeFlags(["-static-stdlib"], .when(configuration: .release)),
    // The static FoundationEssentials does not name the two libraries that it needs.
    .linkedLibrary("_FoundationCollections", .when(configuration: .release)),
    .linkedLibrary("_FoundationCShims", .when(configuration: .release)),
]
/// With the Swift runtime linked in, the program starts sooner. That link would hide a sanitizer's allocator from libc.
let standalone: [LinkerSetting] = Context.environment["LAMINA_SANITIZER", default: ""].isEmpty ? staticRuntime : []
#if arch(x86_64)
    let avx2: [SwiftSetting] = [.define("AVX2"), .unsafeFlags(["-Xcc", "-march=haswell"])]
#else
    let avx2: [SwiftSetting] = []
#endif

let package = Package(
    name: "Lamina",
    products: [.executable(name: "lamina", targets: ["LaminaCommand"]), .library(name: "Lamina", targets: ["Lamina"])],
    targets: [
        .systemLibrary(name: "CExpat", providers: [.apt(["libexpat1-dev"])]),
        .systemLibrary(name: "CGIF", providers: [.apt(["libgif-dev"])]),
        .systemLibrary(name: "CJSON", providers: [.apt(["libjansson-dev"])]),
        .systemLibrary(name: "CKits"),
        .systemLibrary(name: "CLittleCMS", providers: [.apt(["liblcms2-dev"])]),
        .systemLibrary(name: "CMath"),
        .systemLibrary(name: "CPango", pkgConfig: "pangocairo", providers: [.apt(["libpango1.0-dev"])]),
        .systemLibrary(name: "CQREncode", providers: [.apt(["libqrencode-dev"])]),
        .systemLibrary(name: "CSDL", providers: [.apt(["libsdl2-dev"])]),
        .systemLibrary(name: "CVectors"),
        .systemLibrary(name: "CWebP", providers: [.apt(["libwebp-dev"])]),
        .systemLibrary(name: "CYAML", providers: [.apt(["libyaml-dev"])]),
        .target(name: "CJPEG", linkerSettings: [.linkedLibrary("jpeg")]),
        .target(name: "CLinux"),
        .systemLibrary(name: "CZip", providers: [.apt(["libminizip-dev"])]),
        .target(name: "CPNG", linkerSettings: [.linkedLibrary("png16"), .linkedLibrary("z")]),
        .target(name: "CProcessor"),
        .target(name: "CSockets"),

        .target(name: "LaminaGraphics", dependencies: ["CMath"], swiftSettings: inlinable + hot),
        .target(name: "LaminaSystem", dependencies: ["CJSON", "CLinux", "LaminaGraphics"]),
        .target(name: "LaminaKernels", dependencies: ["LaminaGraphics"], swiftSettings: inlinable + hot),
        .target(name: "LaminaKernelsPlain", dependencies: ["CVectors", "LaminaKernels"], swiftSettings: kernel),
        .target(name: "LaminaKernelsAVX2", dependencies: ["CVectors", "LaminaKernels"], swiftSettings: kernel + avx2),
        .target(
            name: "LaminaCompositor", dependencies: ["CProcessor", "LaminaKernelsPlain", "LaminaKernelsAVX2"],
            swiftSettings: hot),
        .target(name: "LaminaModel", dependencies: ["LaminaGraphics"], swiftSettings: crossModule + hot),
        // The loader calls it through `CKits`, so only the targets that are linked into a program depend on it.
        .target(
            name: "LaminaKits",
            resources: [
                "transitions", "transitions-ios26", "transitions-android", "system", "ios", "typing", "overlays",
                "glass",
                "material", "material-controls", "material-surfaces",
            ].map { .embedInCode("\($0).yaml") }),
        .target(
            name: "LaminaLoader", dependencies: ["CKits", "CYAML", "LaminaModel", "LaminaSystem"],
            swiftSettings: hot),
        .target(name: "LaminaTokens", dependencies: ["LaminaLoader"], swiftSettings: hot + cold),
        .target(name: "LaminaAuthoring", dependencies: ["LaminaTokens"], swiftSettings: cold),
        .target(name: "LaminaRuntime", dependencies: ["LaminaModel"], swiftSettings: hot),
        .target(name: "LaminaInput", dependencies: ["LaminaRuntime"], swiftSettings: cold),
        .target(name: "LaminaTimeline", dependencies: ["LaminaInput"], swiftSettings: hot),
        .target(name: "LaminaInspection", dependencies: ["LaminaTimeline"], swiftSettings: hot + cold),
        .target(name: "LaminaLottie", dependencies: ["LaminaGraphics"], swiftSettings: hot),
        .target(
            name: "LaminaMedia",
            dependencies: [
                "CExpat", "CGIF", "CJPEG", "CLittleCMS", "CPango", "CPNG", "CWebP", "CZip", "LaminaLottie",
                "LaminaSystem",
            ]),
        .target(name: "LaminaArchive", dependencies: ["LaminaLottie", "LaminaModel"], swiftSettings: cold),
        .target(name: "LaminaPlayer", dependencies: ["LaminaCompositor", "LaminaInput"], swiftSettings: cold),
        .target(
            name: "LaminaWebPage", dependencies: ["LaminaGraphics"],
            resources: ["page.html", "input.js", "serve.js", "player.html", "module.js", "player.js", "controls.js"]
                .map { .embedInCode($0) },
            swiftSettings: cold),
        .target(
            name: "LaminaWebExport",
            dependencies: ["LaminaArchive", "LaminaCompositor", "LaminaMedia", "LaminaRuntime", "LaminaWebPage"],
            swiftSettings: cold),
        .target(name: "LaminaEncoders", dependencies: ["CVectors", "LaminaMedia"], swiftSettings: hot),
        .target(name: "LaminaVector", dependencies: ["LaminaGraphics"], swiftSettings: hot),
        .target(
            name: "LaminaExport",
            dependencies: [
                "CZip", "LaminaCompositor", "LaminaEncoders", "LaminaInspection", "LaminaLoader", "LaminaVector",
            ],
            swiftSettings: hot),
        .target(name: "LaminaMotionFit", dependencies: ["LaminaMedia", "LaminaModel"], swiftSettings: hot),
        .target(name: "LaminaHandoff", dependencies: ["LaminaExport"], swiftSettings: cold),
        .target(
            name: "LaminaLanguageServer", dependencies: ["LaminaAuthoring", "LaminaInspection", "LaminaMedia"],
            swiftSettings: cold),
        .target(
            name: "LaminaServe",
            dependencies: ["CQREncode", "CSockets", "LaminaCompositor", "LaminaMedia", "LaminaWebPage"],
            swiftSettings: hot),
        .target(
            name: "LaminaPlayground", dependencies: ["LaminaAuthoring", "LaminaExport", "LaminaServe"],
            swiftSettings: hot
        ),
        .target(name: "LaminaWindow", dependencies: ["CSDL", "LaminaPlayground"], swiftSettings: cold),
        .executableTarget(
            name: "LaminaCommand",
            dependencies: [
                "LaminaKits", "LaminaMotionFit", "LaminaHandoff", "LaminaLanguageServer", "LaminaWebExport",
                "LaminaWindow",
            ],
            resources: templates + helpTexts,
            swiftSettings: cold, linkerSettings: standalone),
        .target(name: "Lamina", dependencies: ["LaminaExport", "LaminaKits", "LaminaTokens"]),

        .executableTarget(
            name: "lamina-probe", dependencies: ["LaminaKits", "LaminaPlayground"],
            path: "tools/benchmarks/Probe", linkerSettings: standalone),
        .target(
            name: "LaminaFuzzing", dependencies: ["LaminaKits", "LaminaLanguageServer", "LaminaPlayground"],
            path: "tools/fuzzing/Targets",
            swiftSettings: isForFuzzing ? [] : unoptimised),
    ]
)

/// The tests of each module, by their folder, with what they need besides `TestSupport`.
let suites: KeyValuePairs<String, [Target.Dependency]> = [
    "Graphics": ["SceneTestSupport"], "System": ["LaminaSystem"], "Loader": ["SceneTestSupport"],
    "Runtime": ["SceneTestSupport"], "Kernels": ["SceneTestSupport"], "Compositor": ["SceneTestSupport"],
    "Lottie": ["SceneTestSupport"], "Media": ["SceneTestSupport"], "MotionFit": [],
    "Export": ["LaminaExport", "SceneTestSupport"],
    "Vector": [], "Handoff": ["LaminaHandoff", "SceneTestSupport"],
    "Playground": ["LaminaPlayground", "SceneTestSupport"], "Window": ["LaminaWindow"], "Command": ["SceneTestSupport"],
    "Library": ["Lamina"], "LanguageServer": ["LaminaLanguageServer"], "Serve": [],
    "Web": ["LaminaWebExport", "SceneTestSupport"],
    "Product": ["LaminaFuzzing", "LaminaPlayground", "SceneTestSupport"],
]
package.targets += [
    .target(
        name: "TestSupport", dependencies: ["LaminaKits"], path: "Tests/Support",
        exclude: ["drop.py", "wayland_relay.py"],
        swiftSettings: unoptimised),
    .target(
        name: "SceneTestSupport",
        dependencies: [
            "CPNG", "LaminaAuthoring", "LaminaCompositor", "LaminaInspection", "LaminaMedia", "TestSupport",
        ],
        path: "Tests/SceneSupport"),
]
// All test targets are linked as one program, so `tools/test MODULE` leaves the others out here.
for (name, needs) in suites where Context.environment["LAMINA_SUITE", default: name] == name {
    let data =
        name == "Product"
        ? ["Conformance/cases", "Conformance/scenes", "Samples/Pictures", "Cases"]
        : [
            "Handoff": ["Declarations"], "Vector": ["Scenes", "players.py", "random_scenes.py"], "Serve": ["visits.py"],
            "Web": ["pages.py"], "LanguageServer": ["editing.lua"],
        ][name] ?? []
    package.targets.append(
        .testTarget(
            name: name + "Tests", dependencies: needs + ["TestSupport"], path: "Tests/" + name, exclude: data,
            swiftSettings: unoptimised))
}

// It links only with libFuzzer, which `tools/fuzz` brings.
if isForFuzzing {
    package.targets += [
        .systemLibrary(name: "CFuzzer", path: "tools/fuzzing/CFuzzer"),
        .executableTarget(
            name: "lamina-fuzz", dependencies: ["CFuzzer", "LaminaFuzzing"], path: "tools/fuzzing/Entry"),
    ]
}

// Line tables are enough for a backtrace or a profile, and take less time to build than full debug information.
for target in package.targets where target.name.hasPrefix("Lamina") {
    let lineTables = SwiftSetting.unsafeFlags(["-Xfrontend", "-gline-tables-only"], .when(configuration: .release))
    target.swiftSettings = (target.swiftSettings ?? []) + [lineTables]
}

// SwiftPM builds a module again only when a direct dependency has changed. A module also inlines from those further
// down, and would crash with stale code, so all below it become direct. A target comes after those that it needs.
var modulesBelow: [String: [String]] = [:]
for target in package.targets where !target.name.hasPrefix("C") || target.isTest {
    let direct = target.dependencies.compactMap { dependency -> String? in
        guard case .byNameItem(let name, _) = dependency, modulesBelow[name] != nil else { return nil }
        return name
    }
    let indirect = Set(direct.flatMap { modulesBelow[$0, default: []] }).subtracting(direct).sorted()
    modulesBelow[target.name] = direct + indirect
    target.dependencies += indirect.map { .byName(name: $0) }
}
