import Foundation
import SceneTestSupport
import TestSupport
import Testing

/// Sends the scenes of the test against jumps through every export, and reads the files with other programs.
@Test(arguments: seeds(count: 4))
func aRandomSceneSurvivesEveryExport(seed: Int) throws {
    let folder = try Folder()
    var writer = MovingScene(seed: seed)
    let settings = [
        "", "platform: android\ndirection: rtl\n", "platform: ios26\ntextScale: 1.3\n",
        "stage: {size: [200, 180], fill: navy, scene: {rotate: 5 if a else 0, motion: {spring: smooth}}}\n",
    ]
    let art = projectRoot.appending(path: "scenes/art").path
    try folder.write(settings[seed % settings.count] + writer.text().replacing("scenes/art", with: art))

    let options = ["--scale", "1", "--to", "2s"]
    for format in ["gif", "apng", "webp", "mp4", "webm"] {
        try folder.tool([laminaPath, "export", "scene.yaml", "-o", "out.\(format)", "--fps", "5"] + options)
    }
    for format in ["svg", "json", "lottie"] {
        try folder.tool([laminaPath, "export", "scene.yaml", "-o", "out.\(format)"] + options)
    }
    try folder.tool(laminaPath, "export", "scene.yaml", "-o", "out.html")
    try folder.tool(laminaPath, "render", "scene.yaml", "-o", "still.png", "--scale", "1", "--at", "1.8s")
    for target in ["swiftui", "uikit", "compose", "css"] {
        let code = try folder.tool(laminaPath, "handoff", "scene.yaml", "--to", target).output
        #expect(code.firstMatch(of: /\b(nan|inf)\b/) == nil, "\(target)")
    }

    let faults = try folder.python(
        """
        import io, json, re, subprocess, zipfile
        import xml.etree.ElementTree as xml
        import numpy as np
        from PIL import Image, ImageFilter

        def last(name):
            if name.endswith(("mp4", "webm")):
                words = ["ffmpeg", "-v", "error", "-ss", "1.79", "-i", name, "-frames:v", "1", "-f", "apng", "-"]
                return Image.open(io.BytesIO(subprocess.run(words, capture_output=True, check=True).stdout))
            picture = Image.open(name)
            picture.seek(getattr(picture, "n_frames", 1) - 1)
            return picture

        def soft(picture):
            return np.asarray(picture.convert("RGB").filter(ImageFilter.GaussianBlur(1)), int)

        still = soft(Image.open("still.png"))
        limits = {"apng": 0, "gif": 3, "webp": 3, "mp4": 4, "webm": 4}
        faults = [name for name, limit in limits.items() if abs(soft(last("out." + name)) - still).mean() > limit]
        xml.parse("out.svg")
        faults += re.findall(r"[ (,:](?:nan|inf)[ ),;]", open("out.svg").read())
        json.load(open("out.json"), parse_constant=faults.append)
        archive = zipfile.ZipFile("out.lottie")
        documents = [json.loads(archive.read(name)) for name in archive.namelist() if name.endswith(".json")]
        print(len(documents) > 1, faults)
        """)
    #expect(faults == "True []\n", "seed \(seed)")
}
