layers: [{colr: red}]
