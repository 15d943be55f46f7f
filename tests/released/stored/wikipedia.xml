<mediawiki>
<page><title>Volcano</title><ns>0</ns><revision><text>It erupts lava and ash from a crater. Unlike a [[violin]] or [[Mercury (planet)|Mercury]].</text></revision></page>
<page><title>Violin</title><ns>0</ns><revision><text>A violin has strings and a bow, and plays in an orchestra. Unlike a [[volcano]] or [[Mercury (planet)|Mercury]].</text></revision></page>
<page><title>Mercury (planet)</title><ns>0</ns><revision><text>It orbits the sun, as a telescope shows. Unlike a [[volcano]] or a [[fiddle]].</text></revision></page>
<page><title>Mercury (element)</title><ns>0</ns><revision><text>This liquid metal fills thermometers. Unlike a [[volcano]], a [[violin]] or [[Mercury (planet)|the planet]].</text></revision></page>
<page><title>Lava</title><ns>0</ns><revision><text>Lava erupts with ash from a crater.</text></revision></page>
<page><title>Crater</title><ns>0</ns><revision><text>A crater erupts lava and ash.</text></revision></page>
<page><title>Orchestra</title><ns>0</ns><revision><text>An orchestra plays strings with a bow.</text></revision></page>
<page><title>Telescope</title><ns>0</ns><revision><text>A telescope shows what orbits the sun.</text></revision></page>
<page><title>Mercury</title><ns>0</ns><revision><text>It may be [[Mercury (element)]] or [[Mercury (planet)]]. {{disambiguation}}</text></revision></page>
<page><title>Fiddle</title><ns>0</ns><redirect title="Violin"/><revision><text>#REDIRECT [[Violin]]</text></revision></page>
</mediawiki>
