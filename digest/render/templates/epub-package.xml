<?xml version="1.0" encoding="utf-8"?>
<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
  <dc:identifier id="id">{{ id }}</dc:identifier>
  <dc:title>{{ page.masthead }}, {{ page.date }}</dc:title>
  <dc:creator>Digest</dc:creator>
  <dc:language>{{ say.language }}</dc:language>
  <dc:date>{{ made.strftime("%Y-%m-%dT%H:%M:%SZ") }}</dc:date>
  <meta property="dcterms:modified">{{ made.strftime("%Y-%m-%dT%H:%M:%SZ") }}</meta>
</metadata>
<manifest>
  <item id="style" href="style.css" media-type="text/css"/>
{% for chapter in chapters %}
  <item id="{{ chapter }}" href="{{ chapter }}" media-type="application/xhtml+xml"{% if loop.first %} properties="nav"{% endif %}/>
{% endfor %}
{% for picture in pictures %}
  <item id="{{ picture }}" href="{{ picture }}" media-type="image/{{ picture.split(".")[-1] }}"/>
{% endfor %}
</manifest>
<spine{% if say.direction == "rtl" %} page-progression-direction="rtl"{% endif %}>
{% for chapter in chapters %}
  <itemref idref="{{ chapter }}"/>
{% endfor %}
</spine>
</package>
