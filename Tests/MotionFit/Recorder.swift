import Foundation
import TestSupport
import Testing

/// Has Pillow draw a recording from known timings, and holds what `lamina fit` makes of it against them.
struct Recorder {
    /// The timings are worked out here from their definitions: a spring by stepping its equation, a curve point by point.
    private static let prelude: String = """
        import json, subprocess, numpy as np
        from PIL import Image, ImageDraw, ImageFont
        def curve(duration, x1, y1, x2, y2):
            s = np.linspace(0, 1, 2000)
            x, y = (3 * s * (1 - s) * ((1 - s) * a + s * b) + s ** 3 for a, b in ((x1, x2), (y1, y2)))
            return lambda t: np.interp(t / duration, x, y)
        def spring(response, damping):
            w, x, v, xs = 2 * np.pi / response, 0.0, 0.0, [0.0]
            for _ in range(20000):
                v += (w * w * (1 - x) - 2 * damping * w * v) / 5000
                x += v / 5000
                xs.append(x)
            return lambda t: np.interp(t * 5000, np.arange(len(xs)), xs)
        random = np.random.default_rng(1)
        size = 240, 320
        font = ImageFont.truetype('DejaVuSans.ttf', 14 * 3)
        plain = Image.new('RGB', size, '#f2f2f7')
        photo = Image.fromarray(random.integers(60, 256, (12, 9, 3), np.uint8)).resize(size, Image.BICUBIC)
        def card(picture, x, y, width, height, color='#2060e0', opacity=1, radius=8, text=''):
            if min(width, height) <= 0: return picture
            left, top = int(np.floor(x)) - 1, int(np.floor(y)) - 1
            layer = Image.new('RGBA', (int(width + 3) * 3, int(height + 3) * 3))
            draw, x, y = ImageDraw.Draw(layer), round((x - left) * 3), round((y - top) * 3)
            draw.rounded_rectangle([x, y, x + max(round(width * 3) - 1, 0), y + max(round(height * 3) - 1, 0)], min(radius, width / 2 - 1, height / 2 - 1) * 3 * (min(width, height) > 4), color)
            draw.text((x + 24, y + 24), text, 'black' if color == 'white' else 'white', font)
            layer, picture = layer.reduce(3), picture.copy()
            picture.paste(layer, (left, top), layer.getchannel('A').point(lambda a: round(a * np.clip(opacity, 0, 1))))
            return picture
        def record(draw, kind='gif', seconds=2, delays=(20,), shown=lambda t: t):
            delays = np.resize(delays, int(seconds * 1000 / np.mean(delays)))
            frames = [draw(shown(t / 1000)) for t in np.cumsum(delays) - delays]
            if kind == 'mp4':
                words = f'ffmpeg -v error -y -f rawvideo -pix_fmt rgb24 -s {size[0]}x{size[1]} -r {1000 / delays[0]} -i - -pix_fmt yuv420p -crf 28 -preset veryfast -f mp4 recording'
                return subprocess.run(words.split(), input=b''.join(frame.tobytes() for frame in frames), check=True)
            frames = [frame.convert('P') if kind == 'dither' else frame.quantize(method=2) for frame in frames]
            frames[0].save('recording', 'GIF', save_all=True, append_images=frames[1:], duration=[int(delay) for delay in delays], optimize=False)
        def check(*truths, words=[]):
            found = json.loads(subprocess.run([lamina, 'fit', 'recording', '--json', *words], stdout=subprocess.PIPE, check=True).stdout)['motions']
            if sorted(motion['property'] for motion in found) != sorted(name for name, _, _ in truths): return print(found)
            t = np.arange(0, 6, 0.002)
            def gap(motion, start, truth):
                timing = motion['timing']
                fitted = spring(*timing['spring'].values()) if 'spring' in timing else curve(timing['duration'], *timing['curve'])
                return abs(fitted(t - motion['from']) - truth(t - start)).max()
            worst = max(min(gap(motion, start, truth) for motion in found if motion['property'] == name) for name, start, truth in truths)
            print('within 2%' if worst < 0.02 else (worst, found))

        """

    let folder: Folder

    init() throws { folder = try Folder() }

    @discardableResult
    func run(_ code: String) throws -> String { try folder.python("lamina = '\(laminaPath)'\n" + Self.prelude + code) }

    /// `code` calls `check` so many times.
    func expectFit(_ code: String, checks: Int = 1, sourceLocation: SourceLocation = #_sourceLocation) throws {
        let output = try run(code)
        #expect(output == String(repeating: "within 2%\n", count: checks), sourceLocation: sourceLocation)
    }
}
