state: {loan: {value: 100, rate: 5, plain: true}}
components: {Offer: {props: {terms: {value: 0, rate: 0}}, x: terms.rate}}
layers: [{id: offer, use: Offer, with: {terms: loan}}]
scripts: {check: [{wait: 1s}, {expect: offer.x == 5}]}
