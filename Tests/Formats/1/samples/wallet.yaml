# Stacked cards fan out. A tap opens one: pull to refresh, swipe a payment away, and undo that.
import: lamina/ios
scale: 2
background: systemGroupedBackground
tokens:
  cards:
    - {name: Everyday, last: "4021", from: "#ff8a5c", to: "#e23d6d"}
    - {name: Travel, last: "7730", from: "#4fc3f7", to: "#3553e0"}
    - {name: Savings, last: "1188", from: "#43d9a3", to: "#0b7d69"}
    - {name: Business, last: "9054", from: "#55556a", to: "#16161f"}
state: {fanned: false}
components:
  Card:
    props: {card: "${cards[0]}"}
    height: 220
    radius: 18
    corners: continuous
    fill: {colors: [card.from, card.to], from: [0, 0], to: [1, 1]}
    shadow: {color: "#0003", radius: 8, offset: [0, -1]}
    color: white
    shared: card ${card.name}
    layers:
      - {text: "${card.name}", x: 20, y: 16, font: {size: 19, weight: bold}}
      - {icon: contactless, x: 100% - 44, y: 16}
      - {text: "•••• ${card.last}", x: 20, y: 100% - 40, font: {tabular: true}}
screens:
  home:
    layers:
      - on: {tap: {set: {fanned: false}}}
      - id: card
        repeat: cards
        use: Card
        with: {card: item}
        frame: [20, 170 + index * (120 if fanned else 14), 100% - 40, 220]
        scale: 1 if fanned else 1 - 0.04 * (3 - index)
        rotate: (index - 1.5) * 2 if fanned else 0
        motion: {spring: {duration: 0.5s, bounce: 0.25}, delay: (3 - index) * 40ms}
        on: {tap: {if: fanned, push: detail, with: {card: item}, else: {set: {fanned: true}}}}
      - {use: NavigationBar, with: {title: Wallet, large: true}}
  detail:
    props: {card: "${cards[0]}"}
    state:
      refreshing: false
      deleted: -1
      payments:
        - {who: Bakery, icon: bakery_dining, sum: 6.8, shown: false}
        - {who: Coffee, icon: local_cafe, sum: 4.5, shown: true}
        - {who: Laptop, icon: laptop_mac, sum: 1299, shown: true}
        - {who: Groceries, icon: cart, sum: 82.13, shown: true}
        - {who: Taxi, icon: local_taxi, sum: 17.2, shown: true}
        - {who: Cinema, icon: movie, sum: 28, shown: true}
        - {who: Gym, icon: fitness_center, sum: 45, shown: true}
        - {who: Books, icon: menu_book, sum: 31.99, shown: true}
        - {who: Pizza, icon: local_pizza, sum: 22, shown: true}
        - {who: Train, icon: train, sum: 64, shown: true}
    layers:
      - id: list
        scroll: vertical
        layout: column
        inset: [143, 0, safe.bottom, 0]
        layers:
          - use: RefreshControl
            with: {refreshing: refreshing}
            on: {refresh: [{set: {refreshing: true}}, {wait: 1.2s}, {set: {refreshing: false, "payments[0].shown": true}}]}
          - {layout: column, padding: [8, 20, 20, 20], layers: [{use: Card, with: {card: card}}]}
          - id: row
            repeat: payments
            where: item.shown
            use: SwipeRow
            enter: {height: [0, 60], spring: smooth}
            exit: {height: [60, 0], duration: 0.3s}
            on: {choose: [{set: {item.shown: false, deleted: index}}, {wait: 3s, name: toast}, {set: {deleted: -1}}]}
            color: label
            layers:
              - {frame: [20, 10, 40, 40], radius: 10, fill: card.to, layers: [{icon: "${item.icon}", x: center, y: center, color: white}]}
              - {text: "${item.who}", x: 74, y: 19, font: ios.headline}
              - {text: "$${format(item.sum, 2, ',')}", x: 100% - 20 - self.width, y: 19, font: {tabular: true}}
              - {frame: [74, 100% - 0.5, 100% - 74, 0.5], fill: separator}
      - {use: NavigationBar, with: {title: "${card.name}", back: Wallet, large: true, offset: list.scrollY}}
      - id: toast
        use: Toast
        with: {shown: deleted >= 0, text: Payment deleted, button: Undo}
        on: {choose: {set: {"payments[deleted].shown": true, deleted: -1}}}
layers: [{use: StatusBar}]
scripts:
  demo:
    - wait: 0.4s
    - tap: card[3]
    - wait: 0.9s
    - {tap: "card[1]", at: [50%, 20%]}
    - wait: 0.9s
    - drag: {from: [200, 260], by: [0, 260], duration: 0.6s, hold: 0.1s}
    - wait: 1.9s
    - drag: {from: "row[2]", at: [90%, 50%], by: [-270, 0], duration: 0.35s}
    - wait: 1.2s
    - tap: toast.choice
    - wait: 0.9s
    - expect: row[0].height == 60 and row[2].rowFace.dragX == 0
    - drag: {from: [4, 600], by: [256, 0], duration: 0.6s}
    - wait: 0.9s
