state: {likes: 0, accent: 1}
let: {many: likes > 1}
sequences: {nod: [{to: {dot: {x: 50}}, duration: 0.1s}]}
screens: {profile: {layers: [{id: like, frame: [0, 0, 50, 50], opacity: 1 if many else 0.5}]}}
