/// Something that a file lacks of its scene, or that a common player of its format is known to drop. Each text
/// is worded to follow "has".
enum Loss: String {
    case refraction = "glass, whose rim does not bend what lies behind it in a Lottie"
    case refractionOnPath = "glass on a path or on merged boxes, whose rim does not bend what lies behind it"
    case changingMesh = "a changing mesh gradient, which is approximated by pictures that fade into one another"
    case stretchedRim = "glass that changes its size, whose rim is only approximated"
    case gradientInPerspective = "a gradient in perspective, which is only approximated"
    case imageInPerspective = "a picture in strong perspective, which is only approximated"
    case behindViewer = "a part behind the viewer, which is only approximated"
    case tooManyBlends = "a blend mode over too much to repeat in an SVG, so it is drawn without"
    case changingFilter = "a colour filter over something that changes, which Lottie can only approximate"
    case silhouetteSpread = "a changing shadow that is spread from a shape other than its box, which Lottie cannot do"
    case blendInGroup = "a blend mode under a fade or a blur, which Lottie can only approximate"
    case plusDarker = "the blend mode plusDarker, which Lottie lacks: it is drawn as multiply"
    case blurEffect = "a changing blur or shadow, which lottie-ios and rlottie drop, and others draw less exactly"
    case shadowEffect = "a changing shadow, which rlottie drops, and other players draw less exactly"
    case blendMode = "a blend mode, which rlottie drops, as lottie-android does most"
    case plusBlend = "the blend mode plus, which lottie-web and rlottie drop, and other players draw less exactly"
    case crossFade = "a cross-fade of translucent things, or of three at once, which Lottie can only approximate"
    case luminanceMatte = "a luminance mask, which lottie-ios and lottie-android drop"
    case skew = "a slant, which rlottie drops"
}
