# An inbox. Scroll it, pull it down to refresh, swipe a row left to delete it, or tap one to open it.
scale: 2
background: systemBackground
import: [lamina/ios, parts/places.yaml]

state:
  refreshing: false
  fetched: 0
  mails:
    - {id: 1, from: Travel desk, subject: Your tickets are ready, when: "9:12", unread: true}
    - {id: 2, from: Design team, subject: Notes on the new springs, when: "8:40", unread: true}
    - {id: 3, from: Library, subject: Two books are due on Friday, when: Yesterday, unread: false}
    - {id: 4, from: Climbing club, subject: Routes for the weekend, when: Yesterday, unread: false}
    - {id: 5, from: Bakery, subject: Your order is on its way, when: Tuesday, unread: false}
    - {id: 6, from: Weather, subject: Clear skies all week, when: Tuesday, unread: false}
    - {id: 7, from: Observatory, subject: An evening with Saturn, when: Monday, unread: false}
    - {id: 8, from: Garden, subject: What to plant this month, when: Monday, unread: false}
    - {id: 9, from: Museum, subject: The new wing opens, when: Sunday, unread: false}
    - {id: 10, from: Orchestra, subject: Next season's programme, when: Sunday, unread: false}
    - {id: 11, from: Post office, subject: A parcel is waiting, when: Saturday, unread: false}

screens:
  inbox:
    layers:
      - id: list
        scroll: vertical
        layout: column
        inset: [safe.top + (149 if refreshing else 96), 0, safe.bottom, 0]
        motion: {spring: smooth}
        on:
          release:
            if: scroll.pull > 70 and not refreshing
            set: {refreshing: true}
        layers:
          - id: row
            repeat: mails
            key: ${item.id}
            height: 92
            clip: true
            enter: {height: [0, 92], opacity: [0, 1], spring: smooth}
            exit: {height: [92, 0], duration: 0.25s}
            layers:
              - frame: [100% + face.dragX, 0, -face.dragX, 100%]
                fill: systemRed
                layers: [{icon: delete, frame: [24, center, 28, 28], color: white}]
              - id: face
                drag: {axis: x, x: [-100%, 0], snap: [0, -100%]}
                fill: systemGray5 if pressed and not dragging else systemBackground
                motion: {duration: 0.2s}
                on:
                  tap: {push: message, with: {mail: item}}
                  release: {if: event.index == 1, dragTo: face, x: -self.width, duration: 0.18s, then: {remove: mails, at: index}}
                layers:
                  - {frame: [11, 17, 10, 10], radius: 5, fill: systemBlue, hidden: not item.unread}
                  - {text: "${item.from}", x: 30, y: 11, font: ios.headline, color: label}
                  - {text: "${item.when}", x: 100% - 16 - self.width, y: 12, font: ios.subheadline, color: secondaryLabel}
                  - {text: "${item.subject}", x: 30, y: 34, font: ios.subheadline, color: label}
                  - {text: "${story}", frame: [30, 56, 100% - 46, 20], lines: 1, font: ios.subheadline, color: secondaryLabel}
                  - {frame: [30, 100% - 0.5, 100% - 30, 0.5], fill: separator}
      - id: spinner
        use: Spinner
        frame: [center, 156, 26, 26]
        hidden: not refreshing
        enter: {scale: [0.4, 1], opacity: [0, 1], spring: snappy}
        exit: {scale: [1, 0], duration: 0.2s}
        on:
          after:
            1s:
              - {insert: mails, at: 0, value: {id: 100 + fetched, from: Lamina, subject: Fresh from the server, when: Now, unread: true}}
              - {set: {refreshing: false, fetched: fetched + 1}}
      - id: bar
        use: NavigationBar
        with: {title: Inbox, large: true, offset: list.scrollY}
        layers: [{text: Edit}]

  message:
    props: {mail: {from: "", subject: "", when: ""}}
    layers:
      - frame: [0, safe.top + 44, 100%, fit]
        layout: column
        padding: 20
        gap: 18
        color: label
        layers:
          - {text: "${mail.subject}", font: ios.title}
          - {text: "${story}", font: ios.body}
          - {image: art/alps.svg, height: 240, radius: 14, corners: continuous}
      - {id: bar, use: NavigationBar, with: {title: "${mail.from}", back: Inbox}}

layers: [{use: StatusBar}]

scripts:
  demo:
    - wait: 0.4s
    - drag: {from: [200, 640], to: [200, 500], duration: 0.25s}
    - wait: 1.2s
    - drag: {from: [200, 200], to: [200, 760], duration: 0.8s, hold: 0.1s}
    - expect: refreshing
    - wait: 1.8s
    - drag: {from: [330, 372], to: [110, 372], duration: 0.35s}
    - wait: 0.9s
    - expect: count(mails) == 11 and mails[2].from == 'Library'
    - tap: row[1].face
    - wait: 1.1s
    - drag: {from: [4, 600], to: [250, 600], duration: 0.8s}
    - wait: 0.8s
    - expect: top == 'inbox'
