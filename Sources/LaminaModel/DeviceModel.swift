import LaminaGraphics

/// A device whose size, safe area and frame a scene can take.
package enum DeviceModel: String, CaseIterable, Sendable {
    case iphone
    case iphoneSE = "iphone-se"
    case iphoneMax = "iphone-max"
    case ipad, pixel, desktop

    package var size: Size {
        switch self {
        case .iphone: Size(390, 844)
        case .iphoneSE: Size(375, 667)
        case .iphoneMax: Size(440, 956)
        case .ipad: Size(820, 1180)
        case .pixel: Size(412, 915)
        case .desktop: Size(1280, 800)
        }
    }

    /// The insets at the top, the right, the bottom and the left.
    package var safeArea: [Double] {
        switch self {
        case .iphone: [47, 0, 34, 0]
        case .iphoneSE: [20, 0, 0, 0]
        case .iphoneMax: [62, 0, 34, 0]
        case .ipad: [24, 0, 20, 0]
        case .pixel: [48, 0, 24, 0]
        case .desktop: [0, 0, 0, 0]
        }
    }
}
