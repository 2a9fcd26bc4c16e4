pragma solidity ^0.8.4;

interface Token {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract PeggedPool {
    Token public immutable token;
    address public immutable provider;
    uint256 public etherReserve;
    uint256 public tokenReserve;
    uint256 public fees;

    constructor(Token asset) {
        token = asset;
        provider = msg.sender;
    }

    function provide(uint256 tokens) external {
        require(msg.sender == provider);
        tokenReserve += tokens;
        require(token.transferFrom(msg.sender, address(this), tokens));
    }

    function etherForTokens() external payable {
        uint256 fee = msg.value / 10;
        uint256 amount = msg.value - fee;
        fees += fee;
        etherReserve += amount;
        tokenReserve -= amount;
        require(token.transfer(msg.sender, amount));
    }

    function tokensForEther(uint256 amount) external {
        require(amount <= etherReserve);
        etherReserve = amount < etherReserve ? etherReserve - amount : 0;
        tokenReserve += amount;
        require(token.transferFrom(msg.sender, address(this), amount));
        payable(msg.sender).transfer(amount);
    }
}
