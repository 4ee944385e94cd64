// The kinds of mention in the written lines, and where new ones of each kind come from.
import type { Random } from '../src/train/random.ts';
import { mentionsOf, type Sources } from './corpora.ts';
import { givenNameOf, Names } from './names.ts';
import type { Kinds } from './written.ts';

export async function kindsOf(
  sources: Sources,
  random: Random,
): Promise<Record<'general' | 'resume', Kinds>> {
  const [daily, wikipedia, cluener, addresses, resumes] = await Promise.all([
    sources.corpus('pku-199801', 'all'),
    ...['uner-gsdsimp', 'cluener', 'address', 'resume'].map((name) => sources.corpus(name)),
  ]);
  const oneOf = (mentions: string[], shape = /./): (() => string) => {
    const fitting = mentions.filter((mention) => shape.test(mention));
    return () => random.pick(fitting);
  };
  const fromResumes = (label: string, shape?: RegExp): (() => string) =>
    oneOf(mentionsOf(resumes, label), shape);
  const fromAddresses = (...parts: string[]): (() => string) =>
    oneOf(mentionsOf(addresses, ...parts), /^\p{Script=Han}{2,6}$/u);

  const people = mentionsOf([...daily, ...wikipedia, ...cluener, ...resumes], 'PER', 'name', 'NAME');
  const places = mentionsOf([...daily, ...wikipedia], 'LOC');
  const cities = [...mentionsOf(addresses, 'city'), ...places]
    .filter((place) => /^[^省市县区]{2,3}市$/.test(place))
    .flatMap((city) => [city, city.slice(0, -1), city.slice(0, -1)]);
  const names = new Names(
    {
      givenCharacters: people.flatMap((person) => [...givenNameOf(person)]),
      characters: [...new Set(daily.flatMap(({ text }) => text.match(/\p{Script=Han}/gu) ?? []))],
      cities,
    },
    random,
  );
  const person = [names.person, names.person, names.person, names.person];
  const foreign = oneOf(
    people,
    /^\p{Script=Han}+(·\p{Script=Han}+)+$|^[阿埃奥布德菲弗格哈卡克拉洛佩斯托瓦维伊约]\p{Script=Han}{2,4}$/u,
  );
  const company = [names.company, names.company, names.shortCompany, fromResumes('ORG', /^.{4,14}公司$/)];
  const school = [names.school, fromResumes('ORG', /^.{2,14}(大学|学院|系)$/)];
  const county = oneOf(places, /^.{2,3}[县区镇村]$/);

  return {
    general: {
      person: { label: 'PER', draws: person },
      given: { label: 'PER', draws: [names.given] },
      surname: { label: 'PER', draws: [names.surname] },
      foreign: { label: 'PER', draws: [foreign, foreign] },
      latin: { label: 'PER', draws: [names.latinPerson] },
      country: { label: 'LOC', draws: [] },
      short: { label: 'LOC', draws: [] },
      region: { label: 'LOC', draws: [oneOf(places, /^.{2,6}[省州]$/)] },
      city: { label: 'LOC', draws: [oneOf(cities)] },
      district: { label: 'LOC', draws: [county, fromAddresses('district', 'town')] },
      road: { label: 'LOC', draws: [fromAddresses('road'), fromAddresses('road')] },
      place: { label: 'LOC', draws: [oneOf(places, /^.{2,6}(山|湖|河|岛|桥|寺|站|园|港|广场|机场)$/)] },
      company: { label: 'ORG', draws: company },
      brand: { label: 'ORG', draws: [() => random.pick([names.brand, names.shortCompany])()] },
      shop: { label: 'ORG', draws: [names.shop, names.shop] },
      school: { label: 'ORG', draws: school },
      agency: { label: 'ORG', draws: [names.agency] },
      team: { label: 'ORG', draws: [] },
    },
    resume: {
      name: { label: 'NAME', draws: person },
      nationality: { label: 'CONT', draws: [fromResumes('CONT')] },
      ethnicity: { label: 'RACE', draws: [fromResumes('RACE')] },
      home: { label: 'LOC', draws: [oneOf(cities), fromResumes('LOC')] },
      degree: { label: 'EDU', draws: [fromResumes('EDU', /^.{2,7}$/)] },
      major: { label: 'PRO', draws: [fromResumes('PRO')] },
      school: { label: 'ORG', draws: school },
      employer: { label: 'ORG', draws: [...company, fromResumes('ORG', /^.{4,12}$/)] },
      title: { label: 'TITLE', draws: [fromResumes('TITLE', /^.{2,8}$/)] },
    },
  };
}
