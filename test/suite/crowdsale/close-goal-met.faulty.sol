pragma solidity ^0.8.4;

interface Stablecoin {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract OrchardRound {
    Stablecoin public immutable coin;
    address public immutable grower;
    uint256 public immutable goal;
    uint256 public immutable lastDay;
    uint256 public raised;
    bool public harvested;
    mapping(address => uint256) public planted;

    constructor(Stablecoin currency, uint256 target) {
        coin = currency;
        grower = msg.sender;
        goal = target;
        lastDay = block.timestamp + 90 days;
    }

    function plant(uint256 amount) external {
        require(block.timestamp < lastDay);
        planted[msg.sender] += amount;
        raised += amount;
        require(coin.transferFrom(msg.sender, address(this), amount));
    }

    function harvest() external {
        require(msg.sender == grower && block.timestamp >= lastDay && !harvested);
        harvested = true;
        require(coin.transfer(grower, raised));
    }

    function uproot() external {
        require(block.timestamp >= lastDay && raised < goal);
        uint256 amount = planted[msg.sender];
        planted[msg.sender] = 0;
        require(coin.transfer(msg.sender, amount));
    }
}
