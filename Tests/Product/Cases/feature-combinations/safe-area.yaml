import: lamina/ios
safeArea: [20, 0, 0, 0]
layers: [{id: nav, use: NavigationBar}, {id: tabs, use: TabBar}, {id: mark, icon: play.fill}]
scripts: {check: [{expect: nav.height == 64 and tabs.y == 844 - 49}]}
