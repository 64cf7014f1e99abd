/// The built-in transitions and components, as scene text.
private let texts: [String: [UInt8]] = [
    "transitions": PackageResources.transitions_yaml, "ios": PackageResources.ios_yaml,
    "typing": PackageResources.typing_yaml, "overlays": PackageResources.overlays_yaml,
    "glass": PackageResources.glass_yaml, "system": PackageResources.system_yaml,
    "transitions-ios26": PackageResources.transitions_ios26_yaml,
    "transitions-android": PackageResources.transitions_android_yaml,
    "material": PackageResources.material_yaml, "material-controls": PackageResources.material_controls_yaml,
    "material-surfaces": PackageResources.material_surfaces_yaml,
]

/// Implements the function that `CKits` declares. The loader asks once for each file, so the copy is never freed.
@_cdecl("lamina_kit_text")
package func kitText(name: UnsafePointer<CChar>, count: UnsafeMutablePointer<Int>) -> UnsafePointer<UInt8> {
    let text = texts[String(cString: name), default: []]
    let copy = UnsafeMutablePointer<UInt8>.allocate(capacity: text.count)
    copy.initialize(from: text, count: text.count)
    count.pointee = text.count
    return UnsafePointer(copy)
}
