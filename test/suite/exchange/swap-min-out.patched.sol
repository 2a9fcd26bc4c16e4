pragma solidity >=0.7.0 <0.9.0;

interface Token {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract CurrencyBooth {
    Token public euro;
    Token public dollar;

    constructor(Token first, Token second) {
        require(first != second);
        euro = first;
        dollar = second;
    }

    function change(bool fromEuro, uint128 amount, uint256 atLeast) external {
        uint256 net = amount - amount / 100;
        require(net >= atLeast);
        (Token given, Token taken) = fromEuro ? (euro, dollar) : (dollar, euro);
        require(given.transferFrom(msg.sender, address(this), amount));
        require(taken.transfer(msg.sender, net));
    }
}
