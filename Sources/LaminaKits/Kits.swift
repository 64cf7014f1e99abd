/// The built-in transitions and components, as scene text.
///
/// No other module may inline these, or editing a kit would build that module again.
package enum Kits {
    @inline(never) package static var transitions: [UInt8] { PackageResources.transitions_yaml }
    @inline(never) package static var ios: [UInt8] { PackageResources.ios_yaml }
    @inline(never) package static var typing: [UInt8] { PackageResources.typing_yaml }
    @inline(never) package static var overlays: [UInt8] { PackageResources.overlays_yaml }
    @inline(never) package static var glass: [UInt8] { PackageResources.glass_yaml }
}
